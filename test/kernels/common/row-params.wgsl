#pragma once
struct Params { n_rows: u32, n_cols: u32, stride_src: u32, offset_src: u32, eps: f32 }
