const setOf = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/));

export const KEYWORDS = setOf(
  `alias break case const const_assert continue continuing default diagnostic discard else enable false fn for if let loop
  override requires return struct switch true var while _`,
);

/** Address spaces, access modes, extensions and a compute shader's built-in values. */
const WORDS = setOf(
  `function private workgroup uniform storage immediate read write read_write row_major col_major subgroups
  subgroup_size_control local_invocation_id local_invocation_index global_invocation_id global_invocation_index
  workgroup_id workgroup_index num_workgroups subgroup_invocation_id subgroup_size subgroup_id num_subgroups`,
);

const TEXEL_FORMAT = /^(?:r|rg|rgba|bgra)(?:8|16|32)(?:[su]norm|[su]int|float)$/;
const TYPE =
  /^(?:bool|[fiu]32|f16|[iu]8|(?:vec[234]|mat[234]x[234])[fhiu]?|array|atomic|ptr|sampler|texture_(?:storage_)?[123]d(?:_array)?)$/;

// These two are for text that has no tree, where a name's place cannot show that it is WGSL's own.

export function isPredeclaredWord(name: string): boolean {
  return WORDS.has(name) || TEXEL_FORMAT.test(name);
}

export function isPredeclaredType(name: string): boolean {
  return TYPE.test(name);
}

const WORD = /[_\p{XID_Start}]\p{XID_Continue}*/gu;

export function wordsIn(text: string): Set<string> {
  return new Set(text.match(WORD));
}
