openapi: 3.1.0
info:
  title: wgtune
  description: "Tunes WebGPU kernels: compiles, checks and times their configs on native WebGPU."
  version: 0.2.0
  license:
    name: Apache-2.0
    identifier: Apache-2.0
components:
  securitySchemes:
    key:
      type: http
      scheme: bearer
      description: Where WGTUNE_API_KEYS is set.
  schemas:
    JobSpec:
      additionalProperties: false
      type: object
      properties:
        name:
          minLength: 1
          maxLength: 200
          type: string
          description: Required, unless a workload gives its own.
        problem:
          maxProperties: 256
          additionalProperties:
            anyOf:
              - type: number
              - type: boolean
              - maxLength: 1048576
                type: string
          type: object
        cases:
          minItems: 1
          maxItems: 1024
          description: Overrides of problem. Each is tuned.
          type: array
          items:
            maxProperties: 256
            additionalProperties:
              anyOf:
                - type: number
                - type: boolean
                - maxLength: 1048576
                  type: string
            type: object
        tables:
          maxProperties: 256
          description: Lists of numbers that expressions can index.
          additionalProperties:
            maxItems: 1048576
            type: array
            items:
              type: number
          type: object
        buffers:
          maxProperties: 256
          additionalProperties:
            additionalProperties: false
            type: object
            properties:
              type:
                anyOf:
                  - type: string
                    enum:
                      - f32
                  - type: string
                    enum:
                      - f16
                  - type: string
                    enum:
                      - i32
                  - type: string
                    enum:
                      - u32
              length:
                description: A number, or an expression such as "ceil(N / WG)".
                anyOf:
                  - type: number
                  - type: boolean
                  - minLength: 1
                    maxLength: 4096
                    type: string
              texture:
                description: In place of type and length. Its elements are its texels' channels, row by row.
                additionalProperties: false
                type: object
                required:
                  - format
                  - size
                properties:
                  format:
                    anyOf:
                      - type: string
                        enum:
                          - r8unorm
                      - type: string
                        enum:
                          - r8snorm
                      - type: string
                        enum:
                          - r8uint
                      - type: string
                        enum:
                          - r8sint
                      - type: string
                        enum:
                          - r16unorm
                      - type: string
                        enum:
                          - r16snorm
                      - type: string
                        enum:
                          - r16uint
                      - type: string
                        enum:
                          - r16sint
                      - type: string
                        enum:
                          - r16float
                      - type: string
                        enum:
                          - r32uint
                      - type: string
                        enum:
                          - r32sint
                      - type: string
                        enum:
                          - r32float
                      - type: string
                        enum:
                          - rg8unorm
                      - type: string
                        enum:
                          - rg8snorm
                      - type: string
                        enum:
                          - rg8uint
                      - type: string
                        enum:
                          - rg8sint
                      - type: string
                        enum:
                          - rg16unorm
                      - type: string
                        enum:
                          - rg16snorm
                      - type: string
                        enum:
                          - rg16uint
                      - type: string
                        enum:
                          - rg16sint
                      - type: string
                        enum:
                          - rg16float
                      - type: string
                        enum:
                          - rg32uint
                      - type: string
                        enum:
                          - rg32sint
                      - type: string
                        enum:
                          - rg32float
                      - type: string
                        enum:
                          - rgba8unorm
                      - type: string
                        enum:
                          - rgba8snorm
                      - type: string
                        enum:
                          - rgba8uint
                      - type: string
                        enum:
                          - rgba8sint
                      - type: string
                        enum:
                          - rgba16unorm
                      - type: string
                        enum:
                          - rgba16snorm
                      - type: string
                        enum:
                          - rgba16uint
                      - type: string
                        enum:
                          - rgba16sint
                      - type: string
                        enum:
                          - rgba16float
                      - type: string
                        enum:
                          - rgba32uint
                      - type: string
                        enum:
                          - rgba32sint
                      - type: string
                        enum:
                          - rgba32float
                      - type: string
                        enum:
                          - rgba8unorm-srgb
                      - type: string
                        enum:
                          - bgra8unorm
                      - type: string
                        enum:
                          - bgra8unorm-srgb
                      - type: string
                        enum:
                          - rgb10a2unorm
                      - type: string
                        enum:
                          - rgb10a2uint
                      - type: string
                        enum:
                          - rg11b10ufloat
                      - type: string
                        enum:
                          - rgb9e5ufloat
                      - type: string
                        enum:
                          - depth16unorm
                      - type: string
                        enum:
                          - depth24plus
                      - type: string
                        enum:
                          - depth32float
                  size:
                    minItems: 1
                    maxItems: 3
                    description: Width, height, and depth or layers.
                    type: array
                    items:
                      description: A number, or an expression such as "ceil(N / WG)".
                      anyOf:
                        - type: number
                        - type: boolean
                        - minLength: 1
                          maxLength: 4096
                          type: string
                  dimension:
                    description: "Default: by the number of sizes, and with three by the source. A 2d texture with three is an array."
                    anyOf:
                      - type: string
                        enum:
                          - 1d
                      - type: string
                        enum:
                          - 2d
                      - type: string
                        enum:
                          - 3d
                  mipLevels:
                    description: Default 1. The data has the largest level first.
                    anyOf:
                      - type: number
                      - type: boolean
                      - minLength: 1
                        maxLength: 4096
                        type: string
              sampler:
                description: The fields of WebGPU's GPUSamplerDescriptor, with its defaults.
                additionalProperties: false
                type: object
                properties:
                  addressModeU:
                    anyOf:
                      - type: string
                        enum:
                          - clamp-to-edge
                      - type: string
                        enum:
                          - repeat
                      - type: string
                        enum:
                          - mirror-repeat
                  addressModeV:
                    anyOf:
                      - type: string
                        enum:
                          - clamp-to-edge
                      - type: string
                        enum:
                          - repeat
                      - type: string
                        enum:
                          - mirror-repeat
                  addressModeW:
                    anyOf:
                      - type: string
                        enum:
                          - clamp-to-edge
                      - type: string
                        enum:
                          - repeat
                      - type: string
                        enum:
                          - mirror-repeat
                  magFilter:
                    anyOf:
                      - type: string
                        enum:
                          - nearest
                      - type: string
                        enum:
                          - linear
                  minFilter:
                    anyOf:
                      - type: string
                        enum:
                          - nearest
                      - type: string
                        enum:
                          - linear
                  mipmapFilter:
                    anyOf:
                      - type: string
                        enum:
                          - nearest
                      - type: string
                        enum:
                          - linear
                  lodMinClamp:
                    minimum: 0
                    type: number
                  lodMaxClamp:
                    minimum: 0
                    type: number
                  maxAnisotropy:
                    minimum: 1
                    maximum: 65535
                    type: integer
                  compare:
                    anyOf:
                      - type: string
                        enum:
                          - never
                      - type: string
                        enum:
                          - less
                      - type: string
                        enum:
                          - equal
                      - type: string
                        enum:
                          - less-equal
                      - type: string
                        enum:
                          - greater
                      - type: string
                        enum:
                          - not-equal
                      - type: string
                        enum:
                          - greater-equal
                      - type: string
                        enum:
                          - always
              fill:
                minProperties: 1
                maxProperties: 1
                description: The contents of a buffer, in exactly one form.
                additionalProperties: false
                type: object
                properties:
                  constant:
                    description: A number, or an expression such as "ceil(N / WG)".
                    anyOf:
                      - type: number
                      - type: boolean
                      - minLength: 1
                        maxLength: 4096
                        type: string
                  random:
                    description: Uniform values.
                    additionalProperties: false
                    type: object
                    properties:
                      min:
                        description: Default 0.
                        type: number
                      max:
                        description: Default 1 for floats, 100 for integers (which reach it).
                        type: number
                      seed:
                        minimum: 0
                        description: "Default: derived from the buffer's name."
                        type: integer
                  expression:
                    description: A number, or an expression such as "ceil(N / WG)".
                    anyOf:
                      - type: number
                      - type: boolean
                      - minLength: 1
                        maxLength: 4096
                        type: string
                  values:
                    type: array
                    items:
                      anyOf:
                        - type: number
                        - type: string
                          enum:
                            - NaN
                        - type: string
                          enum:
                            - Infinity
                        - type: string
                          enum:
                            - -Infinity
                        - type: string
                          enum:
                            - "-0"
                  base64:
                    description: Little-endian bytes.
                    type: string
                  blob:
                    pattern: ^[0-9a-f]{64}$
                    description: The id from POST /v1/blobs.
                    type: string
                  npy:
                    pattern: ^[0-9a-f]{64}$
                    description: The id of a NumPy .npy file, from POST /v1/blobs.
                    type: string
                  host:
                    description: One of wgtune's own functions, which fills a buffer or checks an output on the host.
                    additionalProperties: false
                    type: object
                    required:
                      - function
                    properties:
                      function:
                        minLength: 1
                        maxLength: 200
                        type: string
                      arguments:
                        maxProperties: 256
                        additionalProperties:
                          description: A number, or an expression such as "ceil(N / WG)".
                          anyOf:
                            - type: number
                            - type: boolean
                            - minLength: 1
                              maxLength: 4096
                              type: string
                        type: object
                      timed:
                        description: "In an expect: also time the host, for each case's hostGbPerSecond."
                        type: boolean
              value:
                description: "In place of type, length and fill: a struct, vector or scalar of expressions."
              output:
                description: The contents after a run are the result, and get checked.
                type: boolean
              expect:
                minProperties: 1
                maxProperties: 1
                description: The contents of a buffer, in exactly one form.
                additionalProperties: false
                type: object
                properties:
                  constant:
                    description: A number, or an expression such as "ceil(N / WG)".
                    anyOf:
                      - type: number
                      - type: boolean
                      - minLength: 1
                        maxLength: 4096
                        type: string
                  random:
                    description: Uniform values.
                    additionalProperties: false
                    type: object
                    properties:
                      min:
                        description: Default 0.
                        type: number
                      max:
                        description: Default 1 for floats, 100 for integers (which reach it).
                        type: number
                      seed:
                        minimum: 0
                        description: "Default: derived from the buffer's name."
                        type: integer
                  expression:
                    description: A number, or an expression such as "ceil(N / WG)".
                    anyOf:
                      - type: number
                      - type: boolean
                      - minLength: 1
                        maxLength: 4096
                        type: string
                  values:
                    type: array
                    items:
                      anyOf:
                        - type: number
                        - type: string
                          enum:
                            - NaN
                        - type: string
                          enum:
                            - Infinity
                        - type: string
                          enum:
                            - -Infinity
                        - type: string
                          enum:
                            - "-0"
                  base64:
                    description: Little-endian bytes.
                    type: string
                  blob:
                    pattern: ^[0-9a-f]{64}$
                    description: The id from POST /v1/blobs.
                    type: string
                  npy:
                    pattern: ^[0-9a-f]{64}$
                    description: The id of a NumPy .npy file, from POST /v1/blobs.
                    type: string
                  host:
                    description: One of wgtune's own functions, which fills a buffer or checks an output on the host.
                    additionalProperties: false
                    type: object
                    required:
                      - function
                    properties:
                      function:
                        minLength: 1
                        maxLength: 200
                        type: string
                      arguments:
                        maxProperties: 256
                        additionalProperties:
                          description: A number, or an expression such as "ceil(N / WG)".
                          anyOf:
                            - type: number
                            - type: boolean
                            - minLength: 1
                              maxLength: 4096
                              type: string
                        type: object
                      timed:
                        description: "In an expect: also time the host, for each case's hostGbPerSecond."
                        type: boolean
              atol:
                minimum: 0
                description: For this output, in place of verify's.
                type: number
              rtol:
                minimum: 0
                description: For this output, in place of verify's.
                type: number
              unordered:
                description: The output's elements may come in any order. They are those of the variable's array.
                type: boolean
              scratch:
                description: Working memory, whose length may depend on parameters.
                type: boolean
              levels:
                description: Makes this many scratch buffers, bound as "name[r]". Their length and fill see level, from 0.
                anyOf:
                  - type: number
                  - type: boolean
                  - minLength: 1
                    maxLength: 4096
                    type: string
          type: object
        files:
          maxProperties: 1024
          description: "What #include can find: path to text."
          additionalProperties:
            description: WGSL, whole or as lines.
            anyOf:
              - type: string
              - type: array
                items:
                  type: string
          type: object
        engines:
          minItems: 1
          maxItems: 64
          type: array
          items:
            additionalProperties: false
            type: object
            required:
              - name
            properties:
              name:
                minLength: 1
                maxLength: 200
                type: string
              source:
                description: WGSL, whole or as lines.
                anyOf:
                  - type: string
                  - type: array
                    items:
                      type: string
              sourceName:
                minLength: 1
                maxLength: 1024
                description: The source's path, for diagnostics and relative includes.
                type: string
              prelude:
                description: WGSL that is put before the source, and before each dispatch's own.
                anyOf:
                  - type: string
                  - type: array
                    items:
                      type: string
              preludeName:
                minLength: 1
                maxLength: 1024
                description: The prelude's path, for diagnostics.
                type: string
              derived:
                maxProperties: 256
                additionalProperties:
                  description: A number, or an expression such as "ceil(N / WG)".
                  anyOf:
                    - type: number
                    - type: boolean
                    - minLength: 1
                      maxLength: 4096
                      type: string
                type: object
              dispatches:
                minItems: 1
                maxItems: 4096
                description: In order; together they are the timed unit.
                type: array
                items:
                  additionalProperties: false
                  type: object
                  properties:
                    workgroups:
                      minItems: 1
                      maxItems: 3
                      type: array
                      items:
                        description: A number, or an expression such as "ceil(N / WG)".
                        anyOf:
                          - type: number
                          - type: boolean
                          - minLength: 1
                            maxLength: 4096
                            type: string
                    indirect:
                      description: "In place of workgroups: three u32 counts, at an offset in bytes (default 0)."
                      additionalProperties: false
                      type: object
                      required:
                        - buffer
                      properties:
                        buffer:
                          description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                            index of its own.
                          anyOf:
                            - minLength: 1
                              maxLength: 200
                              type: string
                            - minItems: 1
                              maxItems: 256
                              type: array
                              items:
                                minLength: 1
                                maxLength: 200
                                type: string
                            - additionalProperties: false
                              type: object
                              required:
                                - of
                                - index
                              properties:
                                of:
                                  minItems: 1
                                  maxItems: 256
                                  type: array
                                  items:
                                    minLength: 1
                                    maxLength: 200
                                    type: string
                                index:
                                  description: A number, or an expression such as "ceil(N / WG)".
                                  anyOf:
                                    - type: number
                                    - type: boolean
                                    - minLength: 1
                                      maxLength: 4096
                                      type: string
                        offset:
                          description: A number, or an expression such as "ceil(N / WG)".
                          anyOf:
                            - type: number
                            - type: boolean
                            - minLength: 1
                              maxLength: 4096
                              type: string
                    entryPoint:
                      minLength: 1
                      maxLength: 200
                      type: string
                    source:
                      description: A shader of its own, in place of the engine's.
                      anyOf:
                        - type: string
                        - type: array
                          items:
                            type: string
                    sourceName:
                      minLength: 1
                      maxLength: 1024
                      description: The source's path, for diagnostics and relative includes.
                      type: string
                    overrides:
                      maxProperties: 256
                      description: The name of an override to its value, for this dispatch alone.
                      additionalProperties:
                        description: A number, or an expression such as "ceil(N / WG)".
                        anyOf:
                          - type: number
                          - type: boolean
                          - minLength: 1
                            maxLength: 4096
                            type: string
                      type: object
                    clear:
                      description: "In place of workgroups: sets a buffer or a range to zeros."
                      anyOf:
                        - minLength: 1
                          maxLength: 200
                          type: string
                        - minItems: 1
                          maxItems: 256
                          type: array
                          items:
                            minLength: 1
                            maxLength: 200
                            type: string
                        - additionalProperties: false
                          type: object
                          required:
                            - of
                            - index
                          properties:
                            of:
                              minItems: 1
                              maxItems: 256
                              type: array
                              items:
                                minLength: 1
                                maxLength: 200
                                type: string
                            index:
                              description: A number, or an expression such as "ceil(N / WG)".
                              anyOf:
                                - type: number
                                - type: boolean
                                - minLength: 1
                                  maxLength: 4096
                                  type: string
                        - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                          additionalProperties: false
                          type: object
                          required:
                            - buffer
                          properties:
                            buffer:
                              description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                index of its own.
                              anyOf:
                                - minLength: 1
                                  maxLength: 200
                                  type: string
                                - minItems: 1
                                  maxItems: 256
                                  type: array
                                  items:
                                    minLength: 1
                                    maxLength: 200
                                    type: string
                                - additionalProperties: false
                                  type: object
                                  required:
                                    - of
                                    - index
                                  properties:
                                    of:
                                      minItems: 1
                                      maxItems: 256
                                      type: array
                                      items:
                                        minLength: 1
                                        maxLength: 200
                                        type: string
                                    index:
                                      description: A number, or an expression such as "ceil(N / WG)".
                                      anyOf:
                                        - type: number
                                        - type: boolean
                                        - minLength: 1
                                          maxLength: 4096
                                          type: string
                            offset:
                              description: A number, or an expression such as "ceil(N / WG)".
                              anyOf:
                                - type: number
                                - type: boolean
                                - minLength: 1
                                  maxLength: 4096
                                  type: string
                            size:
                              description: A number, or an expression such as "ceil(N / WG)".
                              anyOf:
                                - type: number
                                - type: boolean
                                - minLength: 1
                                  maxLength: 4096
                                  type: string
                    copy:
                      description: "In place of workgroups: copies a buffer or a range to another buffer."
                      additionalProperties: false
                      type: object
                      required:
                        - from
                        - to
                      properties:
                        from:
                          anyOf:
                            - minLength: 1
                              maxLength: 200
                              type: string
                            - minItems: 1
                              maxItems: 256
                              type: array
                              items:
                                minLength: 1
                                maxLength: 200
                                type: string
                            - additionalProperties: false
                              type: object
                              required:
                                - of
                                - index
                              properties:
                                of:
                                  minItems: 1
                                  maxItems: 256
                                  type: array
                                  items:
                                    minLength: 1
                                    maxLength: 200
                                    type: string
                                index:
                                  description: A number, or an expression such as "ceil(N / WG)".
                                  anyOf:
                                    - type: number
                                    - type: boolean
                                    - minLength: 1
                                      maxLength: 4096
                                      type: string
                            - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                              additionalProperties: false
                              type: object
                              required:
                                - buffer
                              properties:
                                buffer:
                                  description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                    index of its own.
                                  anyOf:
                                    - minLength: 1
                                      maxLength: 200
                                      type: string
                                    - minItems: 1
                                      maxItems: 256
                                      type: array
                                      items:
                                        minLength: 1
                                        maxLength: 200
                                        type: string
                                    - additionalProperties: false
                                      type: object
                                      required:
                                        - of
                                        - index
                                      properties:
                                        of:
                                          minItems: 1
                                          maxItems: 256
                                          type: array
                                          items:
                                            minLength: 1
                                            maxLength: 200
                                            type: string
                                        index:
                                          description: A number, or an expression such as "ceil(N / WG)".
                                          anyOf:
                                            - type: number
                                            - type: boolean
                                            - minLength: 1
                                              maxLength: 4096
                                              type: string
                                offset:
                                  description: A number, or an expression such as "ceil(N / WG)".
                                  anyOf:
                                    - type: number
                                    - type: boolean
                                    - minLength: 1
                                      maxLength: 4096
                                      type: string
                                size:
                                  description: A number, or an expression such as "ceil(N / WG)".
                                  anyOf:
                                    - type: number
                                    - type: boolean
                                    - minLength: 1
                                      maxLength: 4096
                                      type: string
                        to:
                          anyOf:
                            - minLength: 1
                              maxLength: 200
                              type: string
                            - minItems: 1
                              maxItems: 256
                              type: array
                              items:
                                minLength: 1
                                maxLength: 200
                                type: string
                            - additionalProperties: false
                              type: object
                              required:
                                - of
                                - index
                              properties:
                                of:
                                  minItems: 1
                                  maxItems: 256
                                  type: array
                                  items:
                                    minLength: 1
                                    maxLength: 200
                                    type: string
                                index:
                                  description: A number, or an expression such as "ceil(N / WG)".
                                  anyOf:
                                    - type: number
                                    - type: boolean
                                    - minLength: 1
                                      maxLength: 4096
                                      type: string
                            - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                              additionalProperties: false
                              type: object
                              required:
                                - buffer
                              properties:
                                buffer:
                                  description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                    index of its own.
                                  anyOf:
                                    - minLength: 1
                                      maxLength: 200
                                      type: string
                                    - minItems: 1
                                      maxItems: 256
                                      type: array
                                      items:
                                        minLength: 1
                                        maxLength: 200
                                        type: string
                                    - additionalProperties: false
                                      type: object
                                      required:
                                        - of
                                        - index
                                      properties:
                                        of:
                                          minItems: 1
                                          maxItems: 256
                                          type: array
                                          items:
                                            minLength: 1
                                            maxLength: 200
                                            type: string
                                        index:
                                          description: A number, or an expression such as "ceil(N / WG)".
                                          anyOf:
                                            - type: number
                                            - type: boolean
                                            - minLength: 1
                                              maxLength: 4096
                                              type: string
                                offset:
                                  description: A number, or an expression such as "ceil(N / WG)".
                                  anyOf:
                                    - type: number
                                    - type: boolean
                                    - minLength: 1
                                      maxLength: 4096
                                      type: string
                                size:
                                  description: A number, or an expression such as "ceil(N / WG)".
                                  anyOf:
                                    - type: number
                                    - type: boolean
                                    - minLength: 1
                                      maxLength: 4096
                                      type: string
                    bind:
                      description: Variable name to buffer.
                      additionalProperties:
                        description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                          index of its own. Or a range of a buffer, or a view of a texture.
                        anyOf:
                          - minLength: 1
                            maxLength: 200
                            type: string
                          - minItems: 1
                            maxItems: 256
                            type: array
                            items:
                              minLength: 1
                              maxLength: 200
                              type: string
                          - additionalProperties: false
                            type: object
                            required:
                              - of
                              - index
                            properties:
                              of:
                                minItems: 1
                                maxItems: 256
                                type: array
                                items:
                                  minLength: 1
                                  maxLength: 200
                                  type: string
                              index:
                                description: A number, or an expression such as "ceil(N / WG)".
                                anyOf:
                                  - type: number
                                  - type: boolean
                                  - minLength: 1
                                    maxLength: 4096
                                    type: string
                          - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                            additionalProperties: false
                            type: object
                            required:
                              - buffer
                            properties:
                              buffer:
                                description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                  index of its own.
                                anyOf:
                                  - minLength: 1
                                    maxLength: 200
                                    type: string
                                  - minItems: 1
                                    maxItems: 256
                                    type: array
                                    items:
                                      minLength: 1
                                      maxLength: 200
                                      type: string
                                  - additionalProperties: false
                                    type: object
                                    required:
                                      - of
                                      - index
                                    properties:
                                      of:
                                        minItems: 1
                                        maxItems: 256
                                        type: array
                                        items:
                                          minLength: 1
                                          maxLength: 200
                                          type: string
                                      index:
                                        description: A number, or an expression such as "ceil(N / WG)".
                                        anyOf:
                                          - type: number
                                          - type: boolean
                                          - minLength: 1
                                            maxLength: 4096
                                            type: string
                              offset:
                                description: A number, or an expression such as "ceil(N / WG)".
                                anyOf:
                                  - type: number
                                  - type: boolean
                                  - minLength: 1
                                    maxLength: 4096
                                    type: string
                              size:
                                description: A number, or an expression such as "ceil(N / WG)".
                                anyOf:
                                  - type: number
                                  - type: boolean
                                  - minLength: 1
                                    maxLength: 4096
                                    type: string
                          - description: Some levels and layers of a texture. By default, as many as the variable can take.
                            additionalProperties: false
                            type: object
                            required:
                              - texture
                            properties:
                              texture:
                                description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                  index of its own.
                                anyOf:
                                  - minLength: 1
                                    maxLength: 200
                                    type: string
                                  - minItems: 1
                                    maxItems: 256
                                    type: array
                                    items:
                                      minLength: 1
                                      maxLength: 200
                                      type: string
                                  - additionalProperties: false
                                    type: object
                                    required:
                                      - of
                                      - index
                                    properties:
                                      of:
                                        minItems: 1
                                        maxItems: 256
                                        type: array
                                        items:
                                          minLength: 1
                                          maxLength: 200
                                          type: string
                                      index:
                                        description: A number, or an expression such as "ceil(N / WG)".
                                        anyOf:
                                          - type: number
                                          - type: boolean
                                          - minLength: 1
                                            maxLength: 4096
                                            type: string
                              baseMipLevel:
                                description: A number, or an expression such as "ceil(N / WG)".
                                anyOf:
                                  - type: number
                                  - type: boolean
                                  - minLength: 1
                                    maxLength: 4096
                                    type: string
                              mipLevelCount:
                                description: A number, or an expression such as "ceil(N / WG)".
                                anyOf:
                                  - type: number
                                  - type: boolean
                                  - minLength: 1
                                    maxLength: 4096
                                    type: string
                              baseArrayLayer:
                                description: A number, or an expression such as "ceil(N / WG)".
                                anyOf:
                                  - type: number
                                  - type: boolean
                                  - minLength: 1
                                    maxLength: 4096
                                    type: string
                              arrayLayerCount:
                                description: A number, or an expression such as "ceil(N / WG)".
                                anyOf:
                                  - type: number
                                  - type: boolean
                                  - minLength: 1
                                    maxLength: 4096
                                    type: string
                      type: object
                    values:
                      description: Variable name to a value of its own, in place of a buffer.
                      additionalProperties: {}
                      type: object
                    repeat:
                      description: How often to launch it. Its other fields see r, from 0.
                      anyOf:
                        - type: number
                        - type: boolean
                        - minLength: 1
                          maxLength: 4096
                          type: string
                    as:
                      minLength: 1
                      maxLength: 200
                      type: string
                      description: Another name for r, which an inner repeat does not hide.
                    setup:
                      description: Run it once before the others, untimed. It may write only scratch.
                      type: boolean
                    dispatches:
                      minItems: 1
                      maxItems: 4096
                      description: Makes this a group. Its repeat, setup, source, overrides, bind and values apply to all of these.
                      type: array
                      items:
                        additionalProperties: false
                        type: object
                        properties:
                          workgroups:
                            minItems: 1
                            maxItems: 3
                            type: array
                            items:
                              description: A number, or an expression such as "ceil(N / WG)".
                              anyOf:
                                - type: number
                                - type: boolean
                                - minLength: 1
                                  maxLength: 4096
                                  type: string
                          indirect:
                            description: "In place of workgroups: three u32 counts, at an offset in bytes (default 0)."
                            additionalProperties: false
                            type: object
                            required:
                              - buffer
                            properties:
                              buffer:
                                description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                  index of its own.
                                anyOf:
                                  - minLength: 1
                                    maxLength: 200
                                    type: string
                                  - minItems: 1
                                    maxItems: 256
                                    type: array
                                    items:
                                      minLength: 1
                                      maxLength: 200
                                      type: string
                                  - additionalProperties: false
                                    type: object
                                    required:
                                      - of
                                      - index
                                    properties:
                                      of:
                                        minItems: 1
                                        maxItems: 256
                                        type: array
                                        items:
                                          minLength: 1
                                          maxLength: 200
                                          type: string
                                      index:
                                        description: A number, or an expression such as "ceil(N / WG)".
                                        anyOf:
                                          - type: number
                                          - type: boolean
                                          - minLength: 1
                                            maxLength: 4096
                                            type: string
                              offset:
                                description: A number, or an expression such as "ceil(N / WG)".
                                anyOf:
                                  - type: number
                                  - type: boolean
                                  - minLength: 1
                                    maxLength: 4096
                                    type: string
                          entryPoint:
                            minLength: 1
                            maxLength: 200
                            type: string
                          source:
                            description: A shader of its own, in place of the engine's.
                            anyOf:
                              - type: string
                              - type: array
                                items:
                                  type: string
                          sourceName:
                            minLength: 1
                            maxLength: 1024
                            description: The source's path, for diagnostics and relative includes.
                            type: string
                          overrides:
                            maxProperties: 256
                            description: The name of an override to its value, for this dispatch alone.
                            additionalProperties:
                              description: A number, or an expression such as "ceil(N / WG)".
                              anyOf:
                                - type: number
                                - type: boolean
                                - minLength: 1
                                  maxLength: 4096
                                  type: string
                            type: object
                          clear:
                            description: "In place of workgroups: sets a buffer or a range to zeros."
                            anyOf:
                              - minLength: 1
                                maxLength: 200
                                type: string
                              - minItems: 1
                                maxItems: 256
                                type: array
                                items:
                                  minLength: 1
                                  maxLength: 200
                                  type: string
                              - additionalProperties: false
                                type: object
                                required:
                                  - of
                                  - index
                                properties:
                                  of:
                                    minItems: 1
                                    maxItems: 256
                                    type: array
                                    items:
                                      minLength: 1
                                      maxLength: 200
                                      type: string
                                  index:
                                    description: A number, or an expression such as "ceil(N / WG)".
                                    anyOf:
                                      - type: number
                                      - type: boolean
                                      - minLength: 1
                                        maxLength: 4096
                                        type: string
                              - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                additionalProperties: false
                                type: object
                                required:
                                  - buffer
                                properties:
                                  buffer:
                                    description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                      index of its own.
                                    anyOf:
                                      - minLength: 1
                                        maxLength: 200
                                        type: string
                                      - minItems: 1
                                        maxItems: 256
                                        type: array
                                        items:
                                          minLength: 1
                                          maxLength: 200
                                          type: string
                                      - additionalProperties: false
                                        type: object
                                        required:
                                          - of
                                          - index
                                        properties:
                                          of:
                                            minItems: 1
                                            maxItems: 256
                                            type: array
                                            items:
                                              minLength: 1
                                              maxLength: 200
                                              type: string
                                          index:
                                            description: A number, or an expression such as "ceil(N / WG)".
                                            anyOf:
                                              - type: number
                                              - type: boolean
                                              - minLength: 1
                                                maxLength: 4096
                                                type: string
                                  offset:
                                    description: A number, or an expression such as "ceil(N / WG)".
                                    anyOf:
                                      - type: number
                                      - type: boolean
                                      - minLength: 1
                                        maxLength: 4096
                                        type: string
                                  size:
                                    description: A number, or an expression such as "ceil(N / WG)".
                                    anyOf:
                                      - type: number
                                      - type: boolean
                                      - minLength: 1
                                        maxLength: 4096
                                        type: string
                          copy:
                            description: "In place of workgroups: copies a buffer or a range to another buffer."
                            additionalProperties: false
                            type: object
                            required:
                              - from
                              - to
                            properties:
                              from:
                                anyOf:
                                  - minLength: 1
                                    maxLength: 200
                                    type: string
                                  - minItems: 1
                                    maxItems: 256
                                    type: array
                                    items:
                                      minLength: 1
                                      maxLength: 200
                                      type: string
                                  - additionalProperties: false
                                    type: object
                                    required:
                                      - of
                                      - index
                                    properties:
                                      of:
                                        minItems: 1
                                        maxItems: 256
                                        type: array
                                        items:
                                          minLength: 1
                                          maxLength: 200
                                          type: string
                                      index:
                                        description: A number, or an expression such as "ceil(N / WG)".
                                        anyOf:
                                          - type: number
                                          - type: boolean
                                          - minLength: 1
                                            maxLength: 4096
                                            type: string
                                  - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                    additionalProperties: false
                                    type: object
                                    required:
                                      - buffer
                                    properties:
                                      buffer:
                                        description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                          index of its own.
                                        anyOf:
                                          - minLength: 1
                                            maxLength: 200
                                            type: string
                                          - minItems: 1
                                            maxItems: 256
                                            type: array
                                            items:
                                              minLength: 1
                                              maxLength: 200
                                              type: string
                                          - additionalProperties: false
                                            type: object
                                            required:
                                              - of
                                              - index
                                            properties:
                                              of:
                                                minItems: 1
                                                maxItems: 256
                                                type: array
                                                items:
                                                  minLength: 1
                                                  maxLength: 200
                                                  type: string
                                              index:
                                                description: A number, or an expression such as "ceil(N / WG)".
                                                anyOf:
                                                  - type: number
                                                  - type: boolean
                                                  - minLength: 1
                                                    maxLength: 4096
                                                    type: string
                                      offset:
                                        description: A number, or an expression such as "ceil(N / WG)".
                                        anyOf:
                                          - type: number
                                          - type: boolean
                                          - minLength: 1
                                            maxLength: 4096
                                            type: string
                                      size:
                                        description: A number, or an expression such as "ceil(N / WG)".
                                        anyOf:
                                          - type: number
                                          - type: boolean
                                          - minLength: 1
                                            maxLength: 4096
                                            type: string
                              to:
                                anyOf:
                                  - minLength: 1
                                    maxLength: 200
                                    type: string
                                  - minItems: 1
                                    maxItems: 256
                                    type: array
                                    items:
                                      minLength: 1
                                      maxLength: 200
                                      type: string
                                  - additionalProperties: false
                                    type: object
                                    required:
                                      - of
                                      - index
                                    properties:
                                      of:
                                        minItems: 1
                                        maxItems: 256
                                        type: array
                                        items:
                                          minLength: 1
                                          maxLength: 200
                                          type: string
                                      index:
                                        description: A number, or an expression such as "ceil(N / WG)".
                                        anyOf:
                                          - type: number
                                          - type: boolean
                                          - minLength: 1
                                            maxLength: 4096
                                            type: string
                                  - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                    additionalProperties: false
                                    type: object
                                    required:
                                      - buffer
                                    properties:
                                      buffer:
                                        description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                          index of its own.
                                        anyOf:
                                          - minLength: 1
                                            maxLength: 200
                                            type: string
                                          - minItems: 1
                                            maxItems: 256
                                            type: array
                                            items:
                                              minLength: 1
                                              maxLength: 200
                                              type: string
                                          - additionalProperties: false
                                            type: object
                                            required:
                                              - of
                                              - index
                                            properties:
                                              of:
                                                minItems: 1
                                                maxItems: 256
                                                type: array
                                                items:
                                                  minLength: 1
                                                  maxLength: 200
                                                  type: string
                                              index:
                                                description: A number, or an expression such as "ceil(N / WG)".
                                                anyOf:
                                                  - type: number
                                                  - type: boolean
                                                  - minLength: 1
                                                    maxLength: 4096
                                                    type: string
                                      offset:
                                        description: A number, or an expression such as "ceil(N / WG)".
                                        anyOf:
                                          - type: number
                                          - type: boolean
                                          - minLength: 1
                                            maxLength: 4096
                                            type: string
                                      size:
                                        description: A number, or an expression such as "ceil(N / WG)".
                                        anyOf:
                                          - type: number
                                          - type: boolean
                                          - minLength: 1
                                            maxLength: 4096
                                            type: string
                          bind:
                            description: Variable name to buffer.
                            additionalProperties:
                              description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                index of its own. Or a range of a buffer, or a view of a texture.
                              anyOf:
                                - minLength: 1
                                  maxLength: 200
                                  type: string
                                - minItems: 1
                                  maxItems: 256
                                  type: array
                                  items:
                                    minLength: 1
                                    maxLength: 200
                                    type: string
                                - additionalProperties: false
                                  type: object
                                  required:
                                    - of
                                    - index
                                  properties:
                                    of:
                                      minItems: 1
                                      maxItems: 256
                                      type: array
                                      items:
                                        minLength: 1
                                        maxLength: 200
                                        type: string
                                    index:
                                      description: A number, or an expression such as "ceil(N / WG)".
                                      anyOf:
                                        - type: number
                                        - type: boolean
                                        - minLength: 1
                                          maxLength: 4096
                                          type: string
                                - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                  additionalProperties: false
                                  type: object
                                  required:
                                    - buffer
                                  properties:
                                    buffer:
                                      description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                        index of its own.
                                      anyOf:
                                        - minLength: 1
                                          maxLength: 200
                                          type: string
                                        - minItems: 1
                                          maxItems: 256
                                          type: array
                                          items:
                                            minLength: 1
                                            maxLength: 200
                                            type: string
                                        - additionalProperties: false
                                          type: object
                                          required:
                                            - of
                                            - index
                                          properties:
                                            of:
                                              minItems: 1
                                              maxItems: 256
                                              type: array
                                              items:
                                                minLength: 1
                                                maxLength: 200
                                                type: string
                                            index:
                                              description: A number, or an expression such as "ceil(N / WG)".
                                              anyOf:
                                                - type: number
                                                - type: boolean
                                                - minLength: 1
                                                  maxLength: 4096
                                                  type: string
                                    offset:
                                      description: A number, or an expression such as "ceil(N / WG)".
                                      anyOf:
                                        - type: number
                                        - type: boolean
                                        - minLength: 1
                                          maxLength: 4096
                                          type: string
                                    size:
                                      description: A number, or an expression such as "ceil(N / WG)".
                                      anyOf:
                                        - type: number
                                        - type: boolean
                                        - minLength: 1
                                          maxLength: 4096
                                          type: string
                                - description: Some levels and layers of a texture. By default, as many as the variable can take.
                                  additionalProperties: false
                                  type: object
                                  required:
                                    - texture
                                  properties:
                                    texture:
                                      description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                        index of its own.
                                      anyOf:
                                        - minLength: 1
                                          maxLength: 200
                                          type: string
                                        - minItems: 1
                                          maxItems: 256
                                          type: array
                                          items:
                                            minLength: 1
                                            maxLength: 200
                                            type: string
                                        - additionalProperties: false
                                          type: object
                                          required:
                                            - of
                                            - index
                                          properties:
                                            of:
                                              minItems: 1
                                              maxItems: 256
                                              type: array
                                              items:
                                                minLength: 1
                                                maxLength: 200
                                                type: string
                                            index:
                                              description: A number, or an expression such as "ceil(N / WG)".
                                              anyOf:
                                                - type: number
                                                - type: boolean
                                                - minLength: 1
                                                  maxLength: 4096
                                                  type: string
                                    baseMipLevel:
                                      description: A number, or an expression such as "ceil(N / WG)".
                                      anyOf:
                                        - type: number
                                        - type: boolean
                                        - minLength: 1
                                          maxLength: 4096
                                          type: string
                                    mipLevelCount:
                                      description: A number, or an expression such as "ceil(N / WG)".
                                      anyOf:
                                        - type: number
                                        - type: boolean
                                        - minLength: 1
                                          maxLength: 4096
                                          type: string
                                    baseArrayLayer:
                                      description: A number, or an expression such as "ceil(N / WG)".
                                      anyOf:
                                        - type: number
                                        - type: boolean
                                        - minLength: 1
                                          maxLength: 4096
                                          type: string
                                    arrayLayerCount:
                                      description: A number, or an expression such as "ceil(N / WG)".
                                      anyOf:
                                        - type: number
                                        - type: boolean
                                        - minLength: 1
                                          maxLength: 4096
                                          type: string
                            type: object
                          values:
                            description: Variable name to a value of its own, in place of a buffer.
                            additionalProperties: {}
                            type: object
                          repeat:
                            description: How often to launch it. Its other fields see r, from 0.
                            anyOf:
                              - type: number
                              - type: boolean
                              - minLength: 1
                                maxLength: 4096
                                type: string
                          as:
                            minLength: 1
                            maxLength: 200
                            type: string
                            description: Another name for r, which an inner repeat does not hide.
                          setup:
                            description: Run it once before the others, untimed. It may write only scratch.
                            type: boolean
                          dispatches:
                            minItems: 1
                            maxItems: 4096
                            description: Makes this a group. Its repeat, setup, source, overrides, bind and values apply to all of these.
                            type: array
                            items:
                              additionalProperties: false
                              type: object
                              properties:
                                workgroups:
                                  minItems: 1
                                  maxItems: 3
                                  type: array
                                  items:
                                    description: A number, or an expression such as "ceil(N / WG)".
                                    anyOf:
                                      - type: number
                                      - type: boolean
                                      - minLength: 1
                                        maxLength: 4096
                                        type: string
                                indirect:
                                  description: "In place of workgroups: three u32 counts, at an offset in bytes (default 0)."
                                  additionalProperties: false
                                  type: object
                                  required:
                                    - buffer
                                  properties:
                                    buffer:
                                      description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                        index of its own.
                                      anyOf:
                                        - minLength: 1
                                          maxLength: 200
                                          type: string
                                        - minItems: 1
                                          maxItems: 256
                                          type: array
                                          items:
                                            minLength: 1
                                            maxLength: 200
                                            type: string
                                        - additionalProperties: false
                                          type: object
                                          required:
                                            - of
                                            - index
                                          properties:
                                            of:
                                              minItems: 1
                                              maxItems: 256
                                              type: array
                                              items:
                                                minLength: 1
                                                maxLength: 200
                                                type: string
                                            index:
                                              description: A number, or an expression such as "ceil(N / WG)".
                                              anyOf:
                                                - type: number
                                                - type: boolean
                                                - minLength: 1
                                                  maxLength: 4096
                                                  type: string
                                    offset:
                                      description: A number, or an expression such as "ceil(N / WG)".
                                      anyOf:
                                        - type: number
                                        - type: boolean
                                        - minLength: 1
                                          maxLength: 4096
                                          type: string
                                entryPoint:
                                  minLength: 1
                                  maxLength: 200
                                  type: string
                                source:
                                  description: A shader of its own, in place of the engine's.
                                  anyOf:
                                    - type: string
                                    - type: array
                                      items:
                                        type: string
                                sourceName:
                                  minLength: 1
                                  maxLength: 1024
                                  description: The source's path, for diagnostics and relative includes.
                                  type: string
                                overrides:
                                  maxProperties: 256
                                  description: The name of an override to its value, for this dispatch alone.
                                  additionalProperties:
                                    description: A number, or an expression such as "ceil(N / WG)".
                                    anyOf:
                                      - type: number
                                      - type: boolean
                                      - minLength: 1
                                        maxLength: 4096
                                        type: string
                                  type: object
                                clear:
                                  description: "In place of workgroups: sets a buffer or a range to zeros."
                                  anyOf:
                                    - minLength: 1
                                      maxLength: 200
                                      type: string
                                    - minItems: 1
                                      maxItems: 256
                                      type: array
                                      items:
                                        minLength: 1
                                        maxLength: 200
                                        type: string
                                    - additionalProperties: false
                                      type: object
                                      required:
                                        - of
                                        - index
                                      properties:
                                        of:
                                          minItems: 1
                                          maxItems: 256
                                          type: array
                                          items:
                                            minLength: 1
                                            maxLength: 200
                                            type: string
                                        index:
                                          description: A number, or an expression such as "ceil(N / WG)".
                                          anyOf:
                                            - type: number
                                            - type: boolean
                                            - minLength: 1
                                              maxLength: 4096
                                              type: string
                                    - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                      additionalProperties: false
                                      type: object
                                      required:
                                        - buffer
                                      properties:
                                        buffer:
                                          description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                            index of its own.
                                          anyOf:
                                            - minLength: 1
                                              maxLength: 200
                                              type: string
                                            - minItems: 1
                                              maxItems: 256
                                              type: array
                                              items:
                                                minLength: 1
                                                maxLength: 200
                                                type: string
                                            - additionalProperties: false
                                              type: object
                                              required:
                                                - of
                                                - index
                                              properties:
                                                of:
                                                  minItems: 1
                                                  maxItems: 256
                                                  type: array
                                                  items:
                                                    minLength: 1
                                                    maxLength: 200
                                                    type: string
                                                index:
                                                  description: A number, or an expression such as "ceil(N / WG)".
                                                  anyOf:
                                                    - type: number
                                                    - type: boolean
                                                    - minLength: 1
                                                      maxLength: 4096
                                                      type: string
                                        offset:
                                          description: A number, or an expression such as "ceil(N / WG)".
                                          anyOf:
                                            - type: number
                                            - type: boolean
                                            - minLength: 1
                                              maxLength: 4096
                                              type: string
                                        size:
                                          description: A number, or an expression such as "ceil(N / WG)".
                                          anyOf:
                                            - type: number
                                            - type: boolean
                                            - minLength: 1
                                              maxLength: 4096
                                              type: string
                                copy:
                                  description: "In place of workgroups: copies a buffer or a range to another buffer."
                                  additionalProperties: false
                                  type: object
                                  required:
                                    - from
                                    - to
                                  properties:
                                    from:
                                      anyOf:
                                        - minLength: 1
                                          maxLength: 200
                                          type: string
                                        - minItems: 1
                                          maxItems: 256
                                          type: array
                                          items:
                                            minLength: 1
                                            maxLength: 200
                                            type: string
                                        - additionalProperties: false
                                          type: object
                                          required:
                                            - of
                                            - index
                                          properties:
                                            of:
                                              minItems: 1
                                              maxItems: 256
                                              type: array
                                              items:
                                                minLength: 1
                                                maxLength: 200
                                                type: string
                                            index:
                                              description: A number, or an expression such as "ceil(N / WG)".
                                              anyOf:
                                                - type: number
                                                - type: boolean
                                                - minLength: 1
                                                  maxLength: 4096
                                                  type: string
                                        - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                          additionalProperties: false
                                          type: object
                                          required:
                                            - buffer
                                          properties:
                                            buffer:
                                              description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                                index of its own.
                                              anyOf:
                                                - minLength: 1
                                                  maxLength: 200
                                                  type: string
                                                - minItems: 1
                                                  maxItems: 256
                                                  type: array
                                                  items:
                                                    minLength: 1
                                                    maxLength: 200
                                                    type: string
                                                - additionalProperties: false
                                                  type: object
                                                  required:
                                                    - of
                                                    - index
                                                  properties:
                                                    of:
                                                      minItems: 1
                                                      maxItems: 256
                                                      type: array
                                                      items:
                                                        minLength: 1
                                                        maxLength: 200
                                                        type: string
                                                    index:
                                                      description: A number, or an expression such as "ceil(N / WG)".
                                                      anyOf:
                                                        - type: number
                                                        - type: boolean
                                                        - minLength: 1
                                                          maxLength: 4096
                                                          type: string
                                            offset:
                                              description: A number, or an expression such as "ceil(N / WG)".
                                              anyOf:
                                                - type: number
                                                - type: boolean
                                                - minLength: 1
                                                  maxLength: 4096
                                                  type: string
                                            size:
                                              description: A number, or an expression such as "ceil(N / WG)".
                                              anyOf:
                                                - type: number
                                                - type: boolean
                                                - minLength: 1
                                                  maxLength: 4096
                                                  type: string
                                    to:
                                      anyOf:
                                        - minLength: 1
                                          maxLength: 200
                                          type: string
                                        - minItems: 1
                                          maxItems: 256
                                          type: array
                                          items:
                                            minLength: 1
                                            maxLength: 200
                                            type: string
                                        - additionalProperties: false
                                          type: object
                                          required:
                                            - of
                                            - index
                                          properties:
                                            of:
                                              minItems: 1
                                              maxItems: 256
                                              type: array
                                              items:
                                                minLength: 1
                                                maxLength: 200
                                                type: string
                                            index:
                                              description: A number, or an expression such as "ceil(N / WG)".
                                              anyOf:
                                                - type: number
                                                - type: boolean
                                                - minLength: 1
                                                  maxLength: 4096
                                                  type: string
                                        - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                          additionalProperties: false
                                          type: object
                                          required:
                                            - buffer
                                          properties:
                                            buffer:
                                              description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                                index of its own.
                                              anyOf:
                                                - minLength: 1
                                                  maxLength: 200
                                                  type: string
                                                - minItems: 1
                                                  maxItems: 256
                                                  type: array
                                                  items:
                                                    minLength: 1
                                                    maxLength: 200
                                                    type: string
                                                - additionalProperties: false
                                                  type: object
                                                  required:
                                                    - of
                                                    - index
                                                  properties:
                                                    of:
                                                      minItems: 1
                                                      maxItems: 256
                                                      type: array
                                                      items:
                                                        minLength: 1
                                                        maxLength: 200
                                                        type: string
                                                    index:
                                                      description: A number, or an expression such as "ceil(N / WG)".
                                                      anyOf:
                                                        - type: number
                                                        - type: boolean
                                                        - minLength: 1
                                                          maxLength: 4096
                                                          type: string
                                            offset:
                                              description: A number, or an expression such as "ceil(N / WG)".
                                              anyOf:
                                                - type: number
                                                - type: boolean
                                                - minLength: 1
                                                  maxLength: 4096
                                                  type: string
                                            size:
                                              description: A number, or an expression such as "ceil(N / WG)".
                                              anyOf:
                                                - type: number
                                                - type: boolean
                                                - minLength: 1
                                                  maxLength: 4096
                                                  type: string
                                bind:
                                  description: Variable name to buffer.
                                  additionalProperties:
                                    description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                      index of its own. Or a range of a buffer, or a view of a texture.
                                    anyOf:
                                      - minLength: 1
                                        maxLength: 200
                                        type: string
                                      - minItems: 1
                                        maxItems: 256
                                        type: array
                                        items:
                                          minLength: 1
                                          maxLength: 200
                                          type: string
                                      - additionalProperties: false
                                        type: object
                                        required:
                                          - of
                                          - index
                                        properties:
                                          of:
                                            minItems: 1
                                            maxItems: 256
                                            type: array
                                            items:
                                              minLength: 1
                                              maxLength: 200
                                              type: string
                                          index:
                                            description: A number, or an expression such as "ceil(N / WG)".
                                            anyOf:
                                              - type: number
                                              - type: boolean
                                              - minLength: 1
                                                maxLength: 4096
                                                type: string
                                      - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                        additionalProperties: false
                                        type: object
                                        required:
                                          - buffer
                                        properties:
                                          buffer:
                                            description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                              index of its own.
                                            anyOf:
                                              - minLength: 1
                                                maxLength: 200
                                                type: string
                                              - minItems: 1
                                                maxItems: 256
                                                type: array
                                                items:
                                                  minLength: 1
                                                  maxLength: 200
                                                  type: string
                                              - additionalProperties: false
                                                type: object
                                                required:
                                                  - of
                                                  - index
                                                properties:
                                                  of:
                                                    minItems: 1
                                                    maxItems: 256
                                                    type: array
                                                    items:
                                                      minLength: 1
                                                      maxLength: 200
                                                      type: string
                                                  index:
                                                    description: A number, or an expression such as "ceil(N / WG)".
                                                    anyOf:
                                                      - type: number
                                                      - type: boolean
                                                      - minLength: 1
                                                        maxLength: 4096
                                                        type: string
                                          offset:
                                            description: A number, or an expression such as "ceil(N / WG)".
                                            anyOf:
                                              - type: number
                                              - type: boolean
                                              - minLength: 1
                                                maxLength: 4096
                                                type: string
                                          size:
                                            description: A number, or an expression such as "ceil(N / WG)".
                                            anyOf:
                                              - type: number
                                              - type: boolean
                                              - minLength: 1
                                                maxLength: 4096
                                                type: string
                                      - description: Some levels and layers of a texture. By default, as many as the variable can take.
                                        additionalProperties: false
                                        type: object
                                        required:
                                          - texture
                                        properties:
                                          texture:
                                            description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                              index of its own.
                                            anyOf:
                                              - minLength: 1
                                                maxLength: 200
                                                type: string
                                              - minItems: 1
                                                maxItems: 256
                                                type: array
                                                items:
                                                  minLength: 1
                                                  maxLength: 200
                                                  type: string
                                              - additionalProperties: false
                                                type: object
                                                required:
                                                  - of
                                                  - index
                                                properties:
                                                  of:
                                                    minItems: 1
                                                    maxItems: 256
                                                    type: array
                                                    items:
                                                      minLength: 1
                                                      maxLength: 200
                                                      type: string
                                                  index:
                                                    description: A number, or an expression such as "ceil(N / WG)".
                                                    anyOf:
                                                      - type: number
                                                      - type: boolean
                                                      - minLength: 1
                                                        maxLength: 4096
                                                        type: string
                                          baseMipLevel:
                                            description: A number, or an expression such as "ceil(N / WG)".
                                            anyOf:
                                              - type: number
                                              - type: boolean
                                              - minLength: 1
                                                maxLength: 4096
                                                type: string
                                          mipLevelCount:
                                            description: A number, or an expression such as "ceil(N / WG)".
                                            anyOf:
                                              - type: number
                                              - type: boolean
                                              - minLength: 1
                                                maxLength: 4096
                                                type: string
                                          baseArrayLayer:
                                            description: A number, or an expression such as "ceil(N / WG)".
                                            anyOf:
                                              - type: number
                                              - type: boolean
                                              - minLength: 1
                                                maxLength: 4096
                                                type: string
                                          arrayLayerCount:
                                            description: A number, or an expression such as "ceil(N / WG)".
                                            anyOf:
                                              - type: number
                                              - type: boolean
                                              - minLength: 1
                                                maxLength: 4096
                                                type: string
                                  type: object
                                values:
                                  description: Variable name to a value of its own, in place of a buffer.
                                  additionalProperties: {}
                                  type: object
                                repeat:
                                  description: How often to launch it. Its other fields see r, from 0.
                                  anyOf:
                                    - type: number
                                    - type: boolean
                                    - minLength: 1
                                      maxLength: 4096
                                      type: string
                                as:
                                  minLength: 1
                                  maxLength: 200
                                  type: string
                                  description: Another name for r, which an inner repeat does not hide.
                                setup:
                                  description: Run it once before the others, untimed. It may write only scratch.
                                  type: boolean
              variants:
                minItems: 1
                maxItems: 4096
                description: "In place of source: one source for each config."
                type: array
                items:
                  additionalProperties: false
                  type: object
                  required:
                    - config
                    - source
                  properties:
                    config:
                      maxProperties: 64
                      additionalProperties:
                        anyOf:
                          - type: number
                          - type: boolean
                          - maxLength: 1048576
                            type: string
                      type: object
                    source:
                      description: WGSL, whole or as lines.
                      anyOf:
                        - type: string
                        - type: array
                          items:
                            type: string
                    sourceName:
                      minLength: 1
                      maxLength: 1024
                      description: The source's path, for diagnostics and relative includes.
                      type: string
                    dispatches:
                      minItems: 1
                      maxItems: 4096
                      description: In order; together they are the timed unit.
                      type: array
                      items:
                        additionalProperties: false
                        type: object
                        properties:
                          workgroups:
                            minItems: 1
                            maxItems: 3
                            type: array
                            items:
                              description: A number, or an expression such as "ceil(N / WG)".
                              anyOf:
                                - type: number
                                - type: boolean
                                - minLength: 1
                                  maxLength: 4096
                                  type: string
                          indirect:
                            description: "In place of workgroups: three u32 counts, at an offset in bytes (default 0)."
                            additionalProperties: false
                            type: object
                            required:
                              - buffer
                            properties:
                              buffer:
                                description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                  index of its own.
                                anyOf:
                                  - minLength: 1
                                    maxLength: 200
                                    type: string
                                  - minItems: 1
                                    maxItems: 256
                                    type: array
                                    items:
                                      minLength: 1
                                      maxLength: 200
                                      type: string
                                  - additionalProperties: false
                                    type: object
                                    required:
                                      - of
                                      - index
                                    properties:
                                      of:
                                        minItems: 1
                                        maxItems: 256
                                        type: array
                                        items:
                                          minLength: 1
                                          maxLength: 200
                                          type: string
                                      index:
                                        description: A number, or an expression such as "ceil(N / WG)".
                                        anyOf:
                                          - type: number
                                          - type: boolean
                                          - minLength: 1
                                            maxLength: 4096
                                            type: string
                              offset:
                                description: A number, or an expression such as "ceil(N / WG)".
                                anyOf:
                                  - type: number
                                  - type: boolean
                                  - minLength: 1
                                    maxLength: 4096
                                    type: string
                          entryPoint:
                            minLength: 1
                            maxLength: 200
                            type: string
                          source:
                            description: A shader of its own, in place of the engine's.
                            anyOf:
                              - type: string
                              - type: array
                                items:
                                  type: string
                          sourceName:
                            minLength: 1
                            maxLength: 1024
                            description: The source's path, for diagnostics and relative includes.
                            type: string
                          overrides:
                            maxProperties: 256
                            description: The name of an override to its value, for this dispatch alone.
                            additionalProperties:
                              description: A number, or an expression such as "ceil(N / WG)".
                              anyOf:
                                - type: number
                                - type: boolean
                                - minLength: 1
                                  maxLength: 4096
                                  type: string
                            type: object
                          clear:
                            description: "In place of workgroups: sets a buffer or a range to zeros."
                            anyOf:
                              - minLength: 1
                                maxLength: 200
                                type: string
                              - minItems: 1
                                maxItems: 256
                                type: array
                                items:
                                  minLength: 1
                                  maxLength: 200
                                  type: string
                              - additionalProperties: false
                                type: object
                                required:
                                  - of
                                  - index
                                properties:
                                  of:
                                    minItems: 1
                                    maxItems: 256
                                    type: array
                                    items:
                                      minLength: 1
                                      maxLength: 200
                                      type: string
                                  index:
                                    description: A number, or an expression such as "ceil(N / WG)".
                                    anyOf:
                                      - type: number
                                      - type: boolean
                                      - minLength: 1
                                        maxLength: 4096
                                        type: string
                              - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                additionalProperties: false
                                type: object
                                required:
                                  - buffer
                                properties:
                                  buffer:
                                    description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                      index of its own.
                                    anyOf:
                                      - minLength: 1
                                        maxLength: 200
                                        type: string
                                      - minItems: 1
                                        maxItems: 256
                                        type: array
                                        items:
                                          minLength: 1
                                          maxLength: 200
                                          type: string
                                      - additionalProperties: false
                                        type: object
                                        required:
                                          - of
                                          - index
                                        properties:
                                          of:
                                            minItems: 1
                                            maxItems: 256
                                            type: array
                                            items:
                                              minLength: 1
                                              maxLength: 200
                                              type: string
                                          index:
                                            description: A number, or an expression such as "ceil(N / WG)".
                                            anyOf:
                                              - type: number
                                              - type: boolean
                                              - minLength: 1
                                                maxLength: 4096
                                                type: string
                                  offset:
                                    description: A number, or an expression such as "ceil(N / WG)".
                                    anyOf:
                                      - type: number
                                      - type: boolean
                                      - minLength: 1
                                        maxLength: 4096
                                        type: string
                                  size:
                                    description: A number, or an expression such as "ceil(N / WG)".
                                    anyOf:
                                      - type: number
                                      - type: boolean
                                      - minLength: 1
                                        maxLength: 4096
                                        type: string
                          copy:
                            description: "In place of workgroups: copies a buffer or a range to another buffer."
                            additionalProperties: false
                            type: object
                            required:
                              - from
                              - to
                            properties:
                              from:
                                anyOf:
                                  - minLength: 1
                                    maxLength: 200
                                    type: string
                                  - minItems: 1
                                    maxItems: 256
                                    type: array
                                    items:
                                      minLength: 1
                                      maxLength: 200
                                      type: string
                                  - additionalProperties: false
                                    type: object
                                    required:
                                      - of
                                      - index
                                    properties:
                                      of:
                                        minItems: 1
                                        maxItems: 256
                                        type: array
                                        items:
                                          minLength: 1
                                          maxLength: 200
                                          type: string
                                      index:
                                        description: A number, or an expression such as "ceil(N / WG)".
                                        anyOf:
                                          - type: number
                                          - type: boolean
                                          - minLength: 1
                                            maxLength: 4096
                                            type: string
                                  - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                    additionalProperties: false
                                    type: object
                                    required:
                                      - buffer
                                    properties:
                                      buffer:
                                        description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                          index of its own.
                                        anyOf:
                                          - minLength: 1
                                            maxLength: 200
                                            type: string
                                          - minItems: 1
                                            maxItems: 256
                                            type: array
                                            items:
                                              minLength: 1
                                              maxLength: 200
                                              type: string
                                          - additionalProperties: false
                                            type: object
                                            required:
                                              - of
                                              - index
                                            properties:
                                              of:
                                                minItems: 1
                                                maxItems: 256
                                                type: array
                                                items:
                                                  minLength: 1
                                                  maxLength: 200
                                                  type: string
                                              index:
                                                description: A number, or an expression such as "ceil(N / WG)".
                                                anyOf:
                                                  - type: number
                                                  - type: boolean
                                                  - minLength: 1
                                                    maxLength: 4096
                                                    type: string
                                      offset:
                                        description: A number, or an expression such as "ceil(N / WG)".
                                        anyOf:
                                          - type: number
                                          - type: boolean
                                          - minLength: 1
                                            maxLength: 4096
                                            type: string
                                      size:
                                        description: A number, or an expression such as "ceil(N / WG)".
                                        anyOf:
                                          - type: number
                                          - type: boolean
                                          - minLength: 1
                                            maxLength: 4096
                                            type: string
                              to:
                                anyOf:
                                  - minLength: 1
                                    maxLength: 200
                                    type: string
                                  - minItems: 1
                                    maxItems: 256
                                    type: array
                                    items:
                                      minLength: 1
                                      maxLength: 200
                                      type: string
                                  - additionalProperties: false
                                    type: object
                                    required:
                                      - of
                                      - index
                                    properties:
                                      of:
                                        minItems: 1
                                        maxItems: 256
                                        type: array
                                        items:
                                          minLength: 1
                                          maxLength: 200
                                          type: string
                                      index:
                                        description: A number, or an expression such as "ceil(N / WG)".
                                        anyOf:
                                          - type: number
                                          - type: boolean
                                          - minLength: 1
                                            maxLength: 4096
                                            type: string
                                  - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                    additionalProperties: false
                                    type: object
                                    required:
                                      - buffer
                                    properties:
                                      buffer:
                                        description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                          index of its own.
                                        anyOf:
                                          - minLength: 1
                                            maxLength: 200
                                            type: string
                                          - minItems: 1
                                            maxItems: 256
                                            type: array
                                            items:
                                              minLength: 1
                                              maxLength: 200
                                              type: string
                                          - additionalProperties: false
                                            type: object
                                            required:
                                              - of
                                              - index
                                            properties:
                                              of:
                                                minItems: 1
                                                maxItems: 256
                                                type: array
                                                items:
                                                  minLength: 1
                                                  maxLength: 200
                                                  type: string
                                              index:
                                                description: A number, or an expression such as "ceil(N / WG)".
                                                anyOf:
                                                  - type: number
                                                  - type: boolean
                                                  - minLength: 1
                                                    maxLength: 4096
                                                    type: string
                                      offset:
                                        description: A number, or an expression such as "ceil(N / WG)".
                                        anyOf:
                                          - type: number
                                          - type: boolean
                                          - minLength: 1
                                            maxLength: 4096
                                            type: string
                                      size:
                                        description: A number, or an expression such as "ceil(N / WG)".
                                        anyOf:
                                          - type: number
                                          - type: boolean
                                          - minLength: 1
                                            maxLength: 4096
                                            type: string
                          bind:
                            description: Variable name to buffer.
                            additionalProperties:
                              description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                index of its own. Or a range of a buffer, or a view of a texture.
                              anyOf:
                                - minLength: 1
                                  maxLength: 200
                                  type: string
                                - minItems: 1
                                  maxItems: 256
                                  type: array
                                  items:
                                    minLength: 1
                                    maxLength: 200
                                    type: string
                                - additionalProperties: false
                                  type: object
                                  required:
                                    - of
                                    - index
                                  properties:
                                    of:
                                      minItems: 1
                                      maxItems: 256
                                      type: array
                                      items:
                                        minLength: 1
                                        maxLength: 200
                                        type: string
                                    index:
                                      description: A number, or an expression such as "ceil(N / WG)".
                                      anyOf:
                                        - type: number
                                        - type: boolean
                                        - minLength: 1
                                          maxLength: 4096
                                          type: string
                                - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                  additionalProperties: false
                                  type: object
                                  required:
                                    - buffer
                                  properties:
                                    buffer:
                                      description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                        index of its own.
                                      anyOf:
                                        - minLength: 1
                                          maxLength: 200
                                          type: string
                                        - minItems: 1
                                          maxItems: 256
                                          type: array
                                          items:
                                            minLength: 1
                                            maxLength: 200
                                            type: string
                                        - additionalProperties: false
                                          type: object
                                          required:
                                            - of
                                            - index
                                          properties:
                                            of:
                                              minItems: 1
                                              maxItems: 256
                                              type: array
                                              items:
                                                minLength: 1
                                                maxLength: 200
                                                type: string
                                            index:
                                              description: A number, or an expression such as "ceil(N / WG)".
                                              anyOf:
                                                - type: number
                                                - type: boolean
                                                - minLength: 1
                                                  maxLength: 4096
                                                  type: string
                                    offset:
                                      description: A number, or an expression such as "ceil(N / WG)".
                                      anyOf:
                                        - type: number
                                        - type: boolean
                                        - minLength: 1
                                          maxLength: 4096
                                          type: string
                                    size:
                                      description: A number, or an expression such as "ceil(N / WG)".
                                      anyOf:
                                        - type: number
                                        - type: boolean
                                        - minLength: 1
                                          maxLength: 4096
                                          type: string
                                - description: Some levels and layers of a texture. By default, as many as the variable can take.
                                  additionalProperties: false
                                  type: object
                                  required:
                                    - texture
                                  properties:
                                    texture:
                                      description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                        index of its own.
                                      anyOf:
                                        - minLength: 1
                                          maxLength: 200
                                          type: string
                                        - minItems: 1
                                          maxItems: 256
                                          type: array
                                          items:
                                            minLength: 1
                                            maxLength: 200
                                            type: string
                                        - additionalProperties: false
                                          type: object
                                          required:
                                            - of
                                            - index
                                          properties:
                                            of:
                                              minItems: 1
                                              maxItems: 256
                                              type: array
                                              items:
                                                minLength: 1
                                                maxLength: 200
                                                type: string
                                            index:
                                              description: A number, or an expression such as "ceil(N / WG)".
                                              anyOf:
                                                - type: number
                                                - type: boolean
                                                - minLength: 1
                                                  maxLength: 4096
                                                  type: string
                                    baseMipLevel:
                                      description: A number, or an expression such as "ceil(N / WG)".
                                      anyOf:
                                        - type: number
                                        - type: boolean
                                        - minLength: 1
                                          maxLength: 4096
                                          type: string
                                    mipLevelCount:
                                      description: A number, or an expression such as "ceil(N / WG)".
                                      anyOf:
                                        - type: number
                                        - type: boolean
                                        - minLength: 1
                                          maxLength: 4096
                                          type: string
                                    baseArrayLayer:
                                      description: A number, or an expression such as "ceil(N / WG)".
                                      anyOf:
                                        - type: number
                                        - type: boolean
                                        - minLength: 1
                                          maxLength: 4096
                                          type: string
                                    arrayLayerCount:
                                      description: A number, or an expression such as "ceil(N / WG)".
                                      anyOf:
                                        - type: number
                                        - type: boolean
                                        - minLength: 1
                                          maxLength: 4096
                                          type: string
                            type: object
                          values:
                            description: Variable name to a value of its own, in place of a buffer.
                            additionalProperties: {}
                            type: object
                          repeat:
                            description: How often to launch it. Its other fields see r, from 0.
                            anyOf:
                              - type: number
                              - type: boolean
                              - minLength: 1
                                maxLength: 4096
                                type: string
                          as:
                            minLength: 1
                            maxLength: 200
                            type: string
                            description: Another name for r, which an inner repeat does not hide.
                          setup:
                            description: Run it once before the others, untimed. It may write only scratch.
                            type: boolean
                          dispatches:
                            minItems: 1
                            maxItems: 4096
                            description: Makes this a group. Its repeat, setup, source, overrides, bind and values apply to all of these.
                            type: array
                            items:
                              additionalProperties: false
                              type: object
                              properties:
                                workgroups:
                                  minItems: 1
                                  maxItems: 3
                                  type: array
                                  items:
                                    description: A number, or an expression such as "ceil(N / WG)".
                                    anyOf:
                                      - type: number
                                      - type: boolean
                                      - minLength: 1
                                        maxLength: 4096
                                        type: string
                                indirect:
                                  description: "In place of workgroups: three u32 counts, at an offset in bytes (default 0)."
                                  additionalProperties: false
                                  type: object
                                  required:
                                    - buffer
                                  properties:
                                    buffer:
                                      description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                        index of its own.
                                      anyOf:
                                        - minLength: 1
                                          maxLength: 200
                                          type: string
                                        - minItems: 1
                                          maxItems: 256
                                          type: array
                                          items:
                                            minLength: 1
                                            maxLength: 200
                                            type: string
                                        - additionalProperties: false
                                          type: object
                                          required:
                                            - of
                                            - index
                                          properties:
                                            of:
                                              minItems: 1
                                              maxItems: 256
                                              type: array
                                              items:
                                                minLength: 1
                                                maxLength: 200
                                                type: string
                                            index:
                                              description: A number, or an expression such as "ceil(N / WG)".
                                              anyOf:
                                                - type: number
                                                - type: boolean
                                                - minLength: 1
                                                  maxLength: 4096
                                                  type: string
                                    offset:
                                      description: A number, or an expression such as "ceil(N / WG)".
                                      anyOf:
                                        - type: number
                                        - type: boolean
                                        - minLength: 1
                                          maxLength: 4096
                                          type: string
                                entryPoint:
                                  minLength: 1
                                  maxLength: 200
                                  type: string
                                source:
                                  description: A shader of its own, in place of the engine's.
                                  anyOf:
                                    - type: string
                                    - type: array
                                      items:
                                        type: string
                                sourceName:
                                  minLength: 1
                                  maxLength: 1024
                                  description: The source's path, for diagnostics and relative includes.
                                  type: string
                                overrides:
                                  maxProperties: 256
                                  description: The name of an override to its value, for this dispatch alone.
                                  additionalProperties:
                                    description: A number, or an expression such as "ceil(N / WG)".
                                    anyOf:
                                      - type: number
                                      - type: boolean
                                      - minLength: 1
                                        maxLength: 4096
                                        type: string
                                  type: object
                                clear:
                                  description: "In place of workgroups: sets a buffer or a range to zeros."
                                  anyOf:
                                    - minLength: 1
                                      maxLength: 200
                                      type: string
                                    - minItems: 1
                                      maxItems: 256
                                      type: array
                                      items:
                                        minLength: 1
                                        maxLength: 200
                                        type: string
                                    - additionalProperties: false
                                      type: object
                                      required:
                                        - of
                                        - index
                                      properties:
                                        of:
                                          minItems: 1
                                          maxItems: 256
                                          type: array
                                          items:
                                            minLength: 1
                                            maxLength: 200
                                            type: string
                                        index:
                                          description: A number, or an expression such as "ceil(N / WG)".
                                          anyOf:
                                            - type: number
                                            - type: boolean
                                            - minLength: 1
                                              maxLength: 4096
                                              type: string
                                    - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                      additionalProperties: false
                                      type: object
                                      required:
                                        - buffer
                                      properties:
                                        buffer:
                                          description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                            index of its own.
                                          anyOf:
                                            - minLength: 1
                                              maxLength: 200
                                              type: string
                                            - minItems: 1
                                              maxItems: 256
                                              type: array
                                              items:
                                                minLength: 1
                                                maxLength: 200
                                                type: string
                                            - additionalProperties: false
                                              type: object
                                              required:
                                                - of
                                                - index
                                              properties:
                                                of:
                                                  minItems: 1
                                                  maxItems: 256
                                                  type: array
                                                  items:
                                                    minLength: 1
                                                    maxLength: 200
                                                    type: string
                                                index:
                                                  description: A number, or an expression such as "ceil(N / WG)".
                                                  anyOf:
                                                    - type: number
                                                    - type: boolean
                                                    - minLength: 1
                                                      maxLength: 4096
                                                      type: string
                                        offset:
                                          description: A number, or an expression such as "ceil(N / WG)".
                                          anyOf:
                                            - type: number
                                            - type: boolean
                                            - minLength: 1
                                              maxLength: 4096
                                              type: string
                                        size:
                                          description: A number, or an expression such as "ceil(N / WG)".
                                          anyOf:
                                            - type: number
                                            - type: boolean
                                            - minLength: 1
                                              maxLength: 4096
                                              type: string
                                copy:
                                  description: "In place of workgroups: copies a buffer or a range to another buffer."
                                  additionalProperties: false
                                  type: object
                                  required:
                                    - from
                                    - to
                                  properties:
                                    from:
                                      anyOf:
                                        - minLength: 1
                                          maxLength: 200
                                          type: string
                                        - minItems: 1
                                          maxItems: 256
                                          type: array
                                          items:
                                            minLength: 1
                                            maxLength: 200
                                            type: string
                                        - additionalProperties: false
                                          type: object
                                          required:
                                            - of
                                            - index
                                          properties:
                                            of:
                                              minItems: 1
                                              maxItems: 256
                                              type: array
                                              items:
                                                minLength: 1
                                                maxLength: 200
                                                type: string
                                            index:
                                              description: A number, or an expression such as "ceil(N / WG)".
                                              anyOf:
                                                - type: number
                                                - type: boolean
                                                - minLength: 1
                                                  maxLength: 4096
                                                  type: string
                                        - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                          additionalProperties: false
                                          type: object
                                          required:
                                            - buffer
                                          properties:
                                            buffer:
                                              description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                                index of its own.
                                              anyOf:
                                                - minLength: 1
                                                  maxLength: 200
                                                  type: string
                                                - minItems: 1
                                                  maxItems: 256
                                                  type: array
                                                  items:
                                                    minLength: 1
                                                    maxLength: 200
                                                    type: string
                                                - additionalProperties: false
                                                  type: object
                                                  required:
                                                    - of
                                                    - index
                                                  properties:
                                                    of:
                                                      minItems: 1
                                                      maxItems: 256
                                                      type: array
                                                      items:
                                                        minLength: 1
                                                        maxLength: 200
                                                        type: string
                                                    index:
                                                      description: A number, or an expression such as "ceil(N / WG)".
                                                      anyOf:
                                                        - type: number
                                                        - type: boolean
                                                        - minLength: 1
                                                          maxLength: 4096
                                                          type: string
                                            offset:
                                              description: A number, or an expression such as "ceil(N / WG)".
                                              anyOf:
                                                - type: number
                                                - type: boolean
                                                - minLength: 1
                                                  maxLength: 4096
                                                  type: string
                                            size:
                                              description: A number, or an expression such as "ceil(N / WG)".
                                              anyOf:
                                                - type: number
                                                - type: boolean
                                                - minLength: 1
                                                  maxLength: 4096
                                                  type: string
                                    to:
                                      anyOf:
                                        - minLength: 1
                                          maxLength: 200
                                          type: string
                                        - minItems: 1
                                          maxItems: 256
                                          type: array
                                          items:
                                            minLength: 1
                                            maxLength: 200
                                            type: string
                                        - additionalProperties: false
                                          type: object
                                          required:
                                            - of
                                            - index
                                          properties:
                                            of:
                                              minItems: 1
                                              maxItems: 256
                                              type: array
                                              items:
                                                minLength: 1
                                                maxLength: 200
                                                type: string
                                            index:
                                              description: A number, or an expression such as "ceil(N / WG)".
                                              anyOf:
                                                - type: number
                                                - type: boolean
                                                - minLength: 1
                                                  maxLength: 4096
                                                  type: string
                                        - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                          additionalProperties: false
                                          type: object
                                          required:
                                            - buffer
                                          properties:
                                            buffer:
                                              description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                                index of its own.
                                              anyOf:
                                                - minLength: 1
                                                  maxLength: 200
                                                  type: string
                                                - minItems: 1
                                                  maxItems: 256
                                                  type: array
                                                  items:
                                                    minLength: 1
                                                    maxLength: 200
                                                    type: string
                                                - additionalProperties: false
                                                  type: object
                                                  required:
                                                    - of
                                                    - index
                                                  properties:
                                                    of:
                                                      minItems: 1
                                                      maxItems: 256
                                                      type: array
                                                      items:
                                                        minLength: 1
                                                        maxLength: 200
                                                        type: string
                                                    index:
                                                      description: A number, or an expression such as "ceil(N / WG)".
                                                      anyOf:
                                                        - type: number
                                                        - type: boolean
                                                        - minLength: 1
                                                          maxLength: 4096
                                                          type: string
                                            offset:
                                              description: A number, or an expression such as "ceil(N / WG)".
                                              anyOf:
                                                - type: number
                                                - type: boolean
                                                - minLength: 1
                                                  maxLength: 4096
                                                  type: string
                                            size:
                                              description: A number, or an expression such as "ceil(N / WG)".
                                              anyOf:
                                                - type: number
                                                - type: boolean
                                                - minLength: 1
                                                  maxLength: 4096
                                                  type: string
                                bind:
                                  description: Variable name to buffer.
                                  additionalProperties:
                                    description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                      index of its own. Or a range of a buffer, or a view of a texture.
                                    anyOf:
                                      - minLength: 1
                                        maxLength: 200
                                        type: string
                                      - minItems: 1
                                        maxItems: 256
                                        type: array
                                        items:
                                          minLength: 1
                                          maxLength: 200
                                          type: string
                                      - additionalProperties: false
                                        type: object
                                        required:
                                          - of
                                          - index
                                        properties:
                                          of:
                                            minItems: 1
                                            maxItems: 256
                                            type: array
                                            items:
                                              minLength: 1
                                              maxLength: 200
                                              type: string
                                          index:
                                            description: A number, or an expression such as "ceil(N / WG)".
                                            anyOf:
                                              - type: number
                                              - type: boolean
                                              - minLength: 1
                                                maxLength: 4096
                                                type: string
                                      - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                        additionalProperties: false
                                        type: object
                                        required:
                                          - buffer
                                        properties:
                                          buffer:
                                            description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                              index of its own.
                                            anyOf:
                                              - minLength: 1
                                                maxLength: 200
                                                type: string
                                              - minItems: 1
                                                maxItems: 256
                                                type: array
                                                items:
                                                  minLength: 1
                                                  maxLength: 200
                                                  type: string
                                              - additionalProperties: false
                                                type: object
                                                required:
                                                  - of
                                                  - index
                                                properties:
                                                  of:
                                                    minItems: 1
                                                    maxItems: 256
                                                    type: array
                                                    items:
                                                      minLength: 1
                                                      maxLength: 200
                                                      type: string
                                                  index:
                                                    description: A number, or an expression such as "ceil(N / WG)".
                                                    anyOf:
                                                      - type: number
                                                      - type: boolean
                                                      - minLength: 1
                                                        maxLength: 4096
                                                        type: string
                                          offset:
                                            description: A number, or an expression such as "ceil(N / WG)".
                                            anyOf:
                                              - type: number
                                              - type: boolean
                                              - minLength: 1
                                                maxLength: 4096
                                                type: string
                                          size:
                                            description: A number, or an expression such as "ceil(N / WG)".
                                            anyOf:
                                              - type: number
                                              - type: boolean
                                              - minLength: 1
                                                maxLength: 4096
                                                type: string
                                      - description: Some levels and layers of a texture. By default, as many as the variable can take.
                                        additionalProperties: false
                                        type: object
                                        required:
                                          - texture
                                        properties:
                                          texture:
                                            description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                              index of its own.
                                            anyOf:
                                              - minLength: 1
                                                maxLength: 200
                                                type: string
                                              - minItems: 1
                                                maxItems: 256
                                                type: array
                                                items:
                                                  minLength: 1
                                                  maxLength: 200
                                                  type: string
                                              - additionalProperties: false
                                                type: object
                                                required:
                                                  - of
                                                  - index
                                                properties:
                                                  of:
                                                    minItems: 1
                                                    maxItems: 256
                                                    type: array
                                                    items:
                                                      minLength: 1
                                                      maxLength: 200
                                                      type: string
                                                  index:
                                                    description: A number, or an expression such as "ceil(N / WG)".
                                                    anyOf:
                                                      - type: number
                                                      - type: boolean
                                                      - minLength: 1
                                                        maxLength: 4096
                                                        type: string
                                          baseMipLevel:
                                            description: A number, or an expression such as "ceil(N / WG)".
                                            anyOf:
                                              - type: number
                                              - type: boolean
                                              - minLength: 1
                                                maxLength: 4096
                                                type: string
                                          mipLevelCount:
                                            description: A number, or an expression such as "ceil(N / WG)".
                                            anyOf:
                                              - type: number
                                              - type: boolean
                                              - minLength: 1
                                                maxLength: 4096
                                                type: string
                                          baseArrayLayer:
                                            description: A number, or an expression such as "ceil(N / WG)".
                                            anyOf:
                                              - type: number
                                              - type: boolean
                                              - minLength: 1
                                                maxLength: 4096
                                                type: string
                                          arrayLayerCount:
                                            description: A number, or an expression such as "ceil(N / WG)".
                                            anyOf:
                                              - type: number
                                              - type: boolean
                                              - minLength: 1
                                                maxLength: 4096
                                                type: string
                                  type: object
                                values:
                                  description: Variable name to a value of its own, in place of a buffer.
                                  additionalProperties: {}
                                  type: object
                                repeat:
                                  description: How often to launch it. Its other fields see r, from 0.
                                  anyOf:
                                    - type: number
                                    - type: boolean
                                    - minLength: 1
                                      maxLength: 4096
                                      type: string
                                as:
                                  minLength: 1
                                  maxLength: 200
                                  type: string
                                  description: Another name for r, which an inner repeat does not hide.
                                setup:
                                  description: Run it once before the others, untimed. It may write only scratch.
                                  type: boolean
                                dispatches:
                                  minItems: 1
                                  maxItems: 4096
                                  description: Makes this a group. Its repeat, setup, source, overrides, bind and values apply to all of these.
                                  type: array
                                  items:
                                    additionalProperties: false
                                    type: object
                                    properties:
                                      workgroups:
                                        minItems: 1
                                        maxItems: 3
                                        type: array
                                        items:
                                          description: A number, or an expression such as "ceil(N / WG)".
                                          anyOf:
                                            - type: number
                                            - type: boolean
                                            - minLength: 1
                                              maxLength: 4096
                                              type: string
                                      indirect:
                                        description: "In place of workgroups: three u32 counts, at an offset in bytes (default 0)."
                                        additionalProperties: false
                                        type: object
                                        required:
                                          - buffer
                                        properties:
                                          buffer:
                                            description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                              index of its own.
                                            anyOf:
                                              - minLength: 1
                                                maxLength: 200
                                                type: string
                                              - minItems: 1
                                                maxItems: 256
                                                type: array
                                                items:
                                                  minLength: 1
                                                  maxLength: 200
                                                  type: string
                                              - additionalProperties: false
                                                type: object
                                                required:
                                                  - of
                                                  - index
                                                properties:
                                                  of:
                                                    minItems: 1
                                                    maxItems: 256
                                                    type: array
                                                    items:
                                                      minLength: 1
                                                      maxLength: 200
                                                      type: string
                                                  index:
                                                    description: A number, or an expression such as "ceil(N / WG)".
                                                    anyOf:
                                                      - type: number
                                                      - type: boolean
                                                      - minLength: 1
                                                        maxLength: 4096
                                                        type: string
                                          offset:
                                            description: A number, or an expression such as "ceil(N / WG)".
                                            anyOf:
                                              - type: number
                                              - type: boolean
                                              - minLength: 1
                                                maxLength: 4096
                                                type: string
                                      entryPoint:
                                        minLength: 1
                                        maxLength: 200
                                        type: string
                                      source:
                                        description: A shader of its own, in place of the engine's.
                                        anyOf:
                                          - type: string
                                          - type: array
                                            items:
                                              type: string
                                      sourceName:
                                        minLength: 1
                                        maxLength: 1024
                                        description: The source's path, for diagnostics and relative includes.
                                        type: string
                                      overrides:
                                        maxProperties: 256
                                        description: The name of an override to its value, for this dispatch alone.
                                        additionalProperties:
                                          description: A number, or an expression such as "ceil(N / WG)".
                                          anyOf:
                                            - type: number
                                            - type: boolean
                                            - minLength: 1
                                              maxLength: 4096
                                              type: string
                                        type: object
                                      clear:
                                        description: "In place of workgroups: sets a buffer or a range to zeros."
                                        anyOf:
                                          - minLength: 1
                                            maxLength: 200
                                            type: string
                                          - minItems: 1
                                            maxItems: 256
                                            type: array
                                            items:
                                              minLength: 1
                                              maxLength: 200
                                              type: string
                                          - additionalProperties: false
                                            type: object
                                            required:
                                              - of
                                              - index
                                            properties:
                                              of:
                                                minItems: 1
                                                maxItems: 256
                                                type: array
                                                items:
                                                  minLength: 1
                                                  maxLength: 200
                                                  type: string
                                              index:
                                                description: A number, or an expression such as "ceil(N / WG)".
                                                anyOf:
                                                  - type: number
                                                  - type: boolean
                                                  - minLength: 1
                                                    maxLength: 4096
                                                    type: string
                                          - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                            additionalProperties: false
                                            type: object
                                            required:
                                              - buffer
                                            properties:
                                              buffer:
                                                description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                                  index of its own.
                                                anyOf:
                                                  - minLength: 1
                                                    maxLength: 200
                                                    type: string
                                                  - minItems: 1
                                                    maxItems: 256
                                                    type: array
                                                    items:
                                                      minLength: 1
                                                      maxLength: 200
                                                      type: string
                                                  - additionalProperties: false
                                                    type: object
                                                    required:
                                                      - of
                                                      - index
                                                    properties:
                                                      of:
                                                        minItems: 1
                                                        maxItems: 256
                                                        type: array
                                                        items:
                                                          minLength: 1
                                                          maxLength: 200
                                                          type: string
                                                      index:
                                                        description: A number, or an expression such as "ceil(N / WG)".
                                                        anyOf:
                                                          - type: number
                                                          - type: boolean
                                                          - minLength: 1
                                                            maxLength: 4096
                                                            type: string
                                              offset:
                                                description: A number, or an expression such as "ceil(N / WG)".
                                                anyOf:
                                                  - type: number
                                                  - type: boolean
                                                  - minLength: 1
                                                    maxLength: 4096
                                                    type: string
                                              size:
                                                description: A number, or an expression such as "ceil(N / WG)".
                                                anyOf:
                                                  - type: number
                                                  - type: boolean
                                                  - minLength: 1
                                                    maxLength: 4096
                                                    type: string
                                      copy:
                                        description: "In place of workgroups: copies a buffer or a range to another buffer."
                                        additionalProperties: false
                                        type: object
                                        required:
                                          - from
                                          - to
                                        properties:
                                          from:
                                            anyOf:
                                              - minLength: 1
                                                maxLength: 200
                                                type: string
                                              - minItems: 1
                                                maxItems: 256
                                                type: array
                                                items:
                                                  minLength: 1
                                                  maxLength: 200
                                                  type: string
                                              - additionalProperties: false
                                                type: object
                                                required:
                                                  - of
                                                  - index
                                                properties:
                                                  of:
                                                    minItems: 1
                                                    maxItems: 256
                                                    type: array
                                                    items:
                                                      minLength: 1
                                                      maxLength: 200
                                                      type: string
                                                  index:
                                                    description: A number, or an expression such as "ceil(N / WG)".
                                                    anyOf:
                                                      - type: number
                                                      - type: boolean
                                                      - minLength: 1
                                                        maxLength: 4096
                                                        type: string
                                              - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                                additionalProperties: false
                                                type: object
                                                required:
                                                  - buffer
                                                properties:
                                                  buffer:
                                                    description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                                      index of its own.
                                                    anyOf:
                                                      - minLength: 1
                                                        maxLength: 200
                                                        type: string
                                                      - minItems: 1
                                                        maxItems: 256
                                                        type: array
                                                        items:
                                                          minLength: 1
                                                          maxLength: 200
                                                          type: string
                                                      - additionalProperties: false
                                                        type: object
                                                        required:
                                                          - of
                                                          - index
                                                        properties:
                                                          of:
                                                            minItems: 1
                                                            maxItems: 256
                                                            type: array
                                                            items:
                                                              minLength: 1
                                                              maxLength: 200
                                                              type: string
                                                          index:
                                                            description: A number, or an expression such as "ceil(N / WG)".
                                                            anyOf:
                                                              - type: number
                                                              - type: boolean
                                                              - minLength: 1
                                                                maxLength: 4096
                                                                type: string
                                                  offset:
                                                    description: A number, or an expression such as "ceil(N / WG)".
                                                    anyOf:
                                                      - type: number
                                                      - type: boolean
                                                      - minLength: 1
                                                        maxLength: 4096
                                                        type: string
                                                  size:
                                                    description: A number, or an expression such as "ceil(N / WG)".
                                                    anyOf:
                                                      - type: number
                                                      - type: boolean
                                                      - minLength: 1
                                                        maxLength: 4096
                                                        type: string
                                          to:
                                            anyOf:
                                              - minLength: 1
                                                maxLength: 200
                                                type: string
                                              - minItems: 1
                                                maxItems: 256
                                                type: array
                                                items:
                                                  minLength: 1
                                                  maxLength: 200
                                                  type: string
                                              - additionalProperties: false
                                                type: object
                                                required:
                                                  - of
                                                  - index
                                                properties:
                                                  of:
                                                    minItems: 1
                                                    maxItems: 256
                                                    type: array
                                                    items:
                                                      minLength: 1
                                                      maxLength: 200
                                                      type: string
                                                  index:
                                                    description: A number, or an expression such as "ceil(N / WG)".
                                                    anyOf:
                                                      - type: number
                                                      - type: boolean
                                                      - minLength: 1
                                                        maxLength: 4096
                                                        type: string
                                              - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                                additionalProperties: false
                                                type: object
                                                required:
                                                  - buffer
                                                properties:
                                                  buffer:
                                                    description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                                      index of its own.
                                                    anyOf:
                                                      - minLength: 1
                                                        maxLength: 200
                                                        type: string
                                                      - minItems: 1
                                                        maxItems: 256
                                                        type: array
                                                        items:
                                                          minLength: 1
                                                          maxLength: 200
                                                          type: string
                                                      - additionalProperties: false
                                                        type: object
                                                        required:
                                                          - of
                                                          - index
                                                        properties:
                                                          of:
                                                            minItems: 1
                                                            maxItems: 256
                                                            type: array
                                                            items:
                                                              minLength: 1
                                                              maxLength: 200
                                                              type: string
                                                          index:
                                                            description: A number, or an expression such as "ceil(N / WG)".
                                                            anyOf:
                                                              - type: number
                                                              - type: boolean
                                                              - minLength: 1
                                                                maxLength: 4096
                                                                type: string
                                                  offset:
                                                    description: A number, or an expression such as "ceil(N / WG)".
                                                    anyOf:
                                                      - type: number
                                                      - type: boolean
                                                      - minLength: 1
                                                        maxLength: 4096
                                                        type: string
                                                  size:
                                                    description: A number, or an expression such as "ceil(N / WG)".
                                                    anyOf:
                                                      - type: number
                                                      - type: boolean
                                                      - minLength: 1
                                                        maxLength: 4096
                                                        type: string
                                      bind:
                                        description: Variable name to buffer.
                                        additionalProperties:
                                          description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                            index of its own. Or a range of a buffer, or a view of a texture.
                                          anyOf:
                                            - minLength: 1
                                              maxLength: 200
                                              type: string
                                            - minItems: 1
                                              maxItems: 256
                                              type: array
                                              items:
                                                minLength: 1
                                                maxLength: 200
                                                type: string
                                            - additionalProperties: false
                                              type: object
                                              required:
                                                - of
                                                - index
                                              properties:
                                                of:
                                                  minItems: 1
                                                  maxItems: 256
                                                  type: array
                                                  items:
                                                    minLength: 1
                                                    maxLength: 200
                                                    type: string
                                                index:
                                                  description: A number, or an expression such as "ceil(N / WG)".
                                                  anyOf:
                                                    - type: number
                                                    - type: boolean
                                                    - minLength: 1
                                                      maxLength: 4096
                                                      type: string
                                            - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                              additionalProperties: false
                                              type: object
                                              required:
                                                - buffer
                                              properties:
                                                buffer:
                                                  description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                                    index of its own.
                                                  anyOf:
                                                    - minLength: 1
                                                      maxLength: 200
                                                      type: string
                                                    - minItems: 1
                                                      maxItems: 256
                                                      type: array
                                                      items:
                                                        minLength: 1
                                                        maxLength: 200
                                                        type: string
                                                    - additionalProperties: false
                                                      type: object
                                                      required:
                                                        - of
                                                        - index
                                                      properties:
                                                        of:
                                                          minItems: 1
                                                          maxItems: 256
                                                          type: array
                                                          items:
                                                            minLength: 1
                                                            maxLength: 200
                                                            type: string
                                                        index:
                                                          description: A number, or an expression such as "ceil(N / WG)".
                                                          anyOf:
                                                            - type: number
                                                            - type: boolean
                                                            - minLength: 1
                                                              maxLength: 4096
                                                              type: string
                                                offset:
                                                  description: A number, or an expression such as "ceil(N / WG)".
                                                  anyOf:
                                                    - type: number
                                                    - type: boolean
                                                    - minLength: 1
                                                      maxLength: 4096
                                                      type: string
                                                size:
                                                  description: A number, or an expression such as "ceil(N / WG)".
                                                  anyOf:
                                                    - type: number
                                                    - type: boolean
                                                    - minLength: 1
                                                      maxLength: 4096
                                                      type: string
                                            - description: Some levels and layers of a texture. By default, as many as the variable can take.
                                              additionalProperties: false
                                              type: object
                                              required:
                                                - texture
                                              properties:
                                                texture:
                                                  description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                                    index of its own.
                                                  anyOf:
                                                    - minLength: 1
                                                      maxLength: 200
                                                      type: string
                                                    - minItems: 1
                                                      maxItems: 256
                                                      type: array
                                                      items:
                                                        minLength: 1
                                                        maxLength: 200
                                                        type: string
                                                    - additionalProperties: false
                                                      type: object
                                                      required:
                                                        - of
                                                        - index
                                                      properties:
                                                        of:
                                                          minItems: 1
                                                          maxItems: 256
                                                          type: array
                                                          items:
                                                            minLength: 1
                                                            maxLength: 200
                                                            type: string
                                                        index:
                                                          description: A number, or an expression such as "ceil(N / WG)".
                                                          anyOf:
                                                            - type: number
                                                            - type: boolean
                                                            - minLength: 1
                                                              maxLength: 4096
                                                              type: string
                                                baseMipLevel:
                                                  description: A number, or an expression such as "ceil(N / WG)".
                                                  anyOf:
                                                    - type: number
                                                    - type: boolean
                                                    - minLength: 1
                                                      maxLength: 4096
                                                      type: string
                                                mipLevelCount:
                                                  description: A number, or an expression such as "ceil(N / WG)".
                                                  anyOf:
                                                    - type: number
                                                    - type: boolean
                                                    - minLength: 1
                                                      maxLength: 4096
                                                      type: string
                                                baseArrayLayer:
                                                  description: A number, or an expression such as "ceil(N / WG)".
                                                  anyOf:
                                                    - type: number
                                                    - type: boolean
                                                    - minLength: 1
                                                      maxLength: 4096
                                                      type: string
                                                arrayLayerCount:
                                                  description: A number, or an expression such as "ceil(N / WG)".
                                                  anyOf:
                                                    - type: number
                                                    - type: boolean
                                                    - minLength: 1
                                                      maxLength: 4096
                                                      type: string
                                        type: object
                                      values:
                                        description: Variable name to a value of its own, in place of a buffer.
                                        additionalProperties: {}
                                        type: object
                                      repeat:
                                        description: How often to launch it. Its other fields see r, from 0.
                                        anyOf:
                                          - type: number
                                          - type: boolean
                                          - minLength: 1
                                            maxLength: 4096
                                            type: string
                                      as:
                                        minLength: 1
                                        maxLength: 200
                                        type: string
                                        description: Another name for r, which an inner repeat does not hide.
                                      setup:
                                        description: Run it once before the others, untimed. It may write only scratch.
                                        type: boolean
              parameters:
                maxProperties: 64
                additionalProperties:
                  anyOf:
                    - minItems: 1
                      maxItems: 65536
                      type: array
                      items:
                        anyOf:
                          - type: number
                          - type: boolean
                          - maxLength: 1048576
                            type: string
                    - description: Values from one end to the other, both included, by a step or by a factor.
                      additionalProperties: false
                      type: object
                      required:
                        - from
                        - to
                      properties:
                        from:
                          type: number
                        to:
                          type: number
                        step:
                          exclusiveMinimum: 0
                          description: Default 1.
                          type: number
                        factor:
                          exclusiveMinimum: 1
                          type: number
                type: object
              workgroupSize:
                description: "Replaces the arguments of the source's @workgroup_size: in every entry point, or in those named."
                anyOf:
                  - minItems: 1
                    maxItems: 3
                    type: array
                    items:
                      description: A number, or an expression such as "ceil(N / WG)".
                      anyOf:
                        - type: number
                        - type: boolean
                        - minLength: 1
                          maxLength: 4096
                          type: string
                  - maxProperties: 256
                    additionalProperties:
                      minItems: 1
                      maxItems: 3
                      type: array
                      items:
                        description: A number, or an expression such as "ceil(N / WG)".
                        anyOf:
                          - type: number
                          - type: boolean
                          - minLength: 1
                            maxLength: 4096
                            type: string
                    type: object
              restrictions:
                maxItems: 256
                type: array
                items:
                  description: A number, or an expression such as "ceil(N / WG)".
                  anyOf:
                    - type: number
                    - type: boolean
                    - minLength: 1
                      maxLength: 4096
                      type: string
              default:
                maxProperties: 256
                additionalProperties:
                  anyOf:
                    - type: number
                    - type: boolean
                    - maxLength: 1048576
                      type: string
                type: object
              rewrite:
                description: Also search rewritten forms of the source. With "drop-in", only those that keep its grid.
                anyOf:
                  - type: boolean
                  - type: string
                    enum:
                      - drop-in
        verify:
          additionalProperties: false
          type: object
          properties:
            atol:
              minimum: 0
              description: Default 1e-5 for f32, 1e-3 for f16, and more where large sums cancel.
              type: number
            rtol:
              minimum: 0
              description: Default 1e-4 for f32, 1e-2 for f16.
              type: number
            reference:
              additionalProperties: false
              type: object
              required:
                - dispatches
              properties:
                source:
                  description: WGSL, whole or as lines.
                  anyOf:
                    - type: string
                    - type: array
                      items:
                        type: string
                sourceName:
                  minLength: 1
                  maxLength: 1024
                  description: The source's path, for diagnostics and relative includes.
                  type: string
                prelude:
                  description: WGSL that is put before the source, and before each dispatch's own.
                  anyOf:
                    - type: string
                    - type: array
                      items:
                        type: string
                preludeName:
                  minLength: 1
                  maxLength: 1024
                  description: The prelude's path, for diagnostics.
                  type: string
                derived:
                  maxProperties: 256
                  additionalProperties:
                    description: A number, or an expression such as "ceil(N / WG)".
                    anyOf:
                      - type: number
                      - type: boolean
                      - minLength: 1
                        maxLength: 4096
                        type: string
                  type: object
                dispatches:
                  minItems: 1
                  maxItems: 4096
                  description: In order; together they are the timed unit.
                  type: array
                  items:
                    additionalProperties: false
                    type: object
                    properties:
                      workgroups:
                        minItems: 1
                        maxItems: 3
                        type: array
                        items:
                          description: A number, or an expression such as "ceil(N / WG)".
                          anyOf:
                            - type: number
                            - type: boolean
                            - minLength: 1
                              maxLength: 4096
                              type: string
                      indirect:
                        description: "In place of workgroups: three u32 counts, at an offset in bytes (default 0)."
                        additionalProperties: false
                        type: object
                        required:
                          - buffer
                        properties:
                          buffer:
                            description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                              index of its own.
                            anyOf:
                              - minLength: 1
                                maxLength: 200
                                type: string
                              - minItems: 1
                                maxItems: 256
                                type: array
                                items:
                                  minLength: 1
                                  maxLength: 200
                                  type: string
                              - additionalProperties: false
                                type: object
                                required:
                                  - of
                                  - index
                                properties:
                                  of:
                                    minItems: 1
                                    maxItems: 256
                                    type: array
                                    items:
                                      minLength: 1
                                      maxLength: 200
                                      type: string
                                  index:
                                    description: A number, or an expression such as "ceil(N / WG)".
                                    anyOf:
                                      - type: number
                                      - type: boolean
                                      - minLength: 1
                                        maxLength: 4096
                                        type: string
                          offset:
                            description: A number, or an expression such as "ceil(N / WG)".
                            anyOf:
                              - type: number
                              - type: boolean
                              - minLength: 1
                                maxLength: 4096
                                type: string
                      entryPoint:
                        minLength: 1
                        maxLength: 200
                        type: string
                      source:
                        description: A shader of its own, in place of the engine's.
                        anyOf:
                          - type: string
                          - type: array
                            items:
                              type: string
                      sourceName:
                        minLength: 1
                        maxLength: 1024
                        description: The source's path, for diagnostics and relative includes.
                        type: string
                      overrides:
                        maxProperties: 256
                        description: The name of an override to its value, for this dispatch alone.
                        additionalProperties:
                          description: A number, or an expression such as "ceil(N / WG)".
                          anyOf:
                            - type: number
                            - type: boolean
                            - minLength: 1
                              maxLength: 4096
                              type: string
                        type: object
                      clear:
                        description: "In place of workgroups: sets a buffer or a range to zeros."
                        anyOf:
                          - minLength: 1
                            maxLength: 200
                            type: string
                          - minItems: 1
                            maxItems: 256
                            type: array
                            items:
                              minLength: 1
                              maxLength: 200
                              type: string
                          - additionalProperties: false
                            type: object
                            required:
                              - of
                              - index
                            properties:
                              of:
                                minItems: 1
                                maxItems: 256
                                type: array
                                items:
                                  minLength: 1
                                  maxLength: 200
                                  type: string
                              index:
                                description: A number, or an expression such as "ceil(N / WG)".
                                anyOf:
                                  - type: number
                                  - type: boolean
                                  - minLength: 1
                                    maxLength: 4096
                                    type: string
                          - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                            additionalProperties: false
                            type: object
                            required:
                              - buffer
                            properties:
                              buffer:
                                description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                  index of its own.
                                anyOf:
                                  - minLength: 1
                                    maxLength: 200
                                    type: string
                                  - minItems: 1
                                    maxItems: 256
                                    type: array
                                    items:
                                      minLength: 1
                                      maxLength: 200
                                      type: string
                                  - additionalProperties: false
                                    type: object
                                    required:
                                      - of
                                      - index
                                    properties:
                                      of:
                                        minItems: 1
                                        maxItems: 256
                                        type: array
                                        items:
                                          minLength: 1
                                          maxLength: 200
                                          type: string
                                      index:
                                        description: A number, or an expression such as "ceil(N / WG)".
                                        anyOf:
                                          - type: number
                                          - type: boolean
                                          - minLength: 1
                                            maxLength: 4096
                                            type: string
                              offset:
                                description: A number, or an expression such as "ceil(N / WG)".
                                anyOf:
                                  - type: number
                                  - type: boolean
                                  - minLength: 1
                                    maxLength: 4096
                                    type: string
                              size:
                                description: A number, or an expression such as "ceil(N / WG)".
                                anyOf:
                                  - type: number
                                  - type: boolean
                                  - minLength: 1
                                    maxLength: 4096
                                    type: string
                      copy:
                        description: "In place of workgroups: copies a buffer or a range to another buffer."
                        additionalProperties: false
                        type: object
                        required:
                          - from
                          - to
                        properties:
                          from:
                            anyOf:
                              - minLength: 1
                                maxLength: 200
                                type: string
                              - minItems: 1
                                maxItems: 256
                                type: array
                                items:
                                  minLength: 1
                                  maxLength: 200
                                  type: string
                              - additionalProperties: false
                                type: object
                                required:
                                  - of
                                  - index
                                properties:
                                  of:
                                    minItems: 1
                                    maxItems: 256
                                    type: array
                                    items:
                                      minLength: 1
                                      maxLength: 200
                                      type: string
                                  index:
                                    description: A number, or an expression such as "ceil(N / WG)".
                                    anyOf:
                                      - type: number
                                      - type: boolean
                                      - minLength: 1
                                        maxLength: 4096
                                        type: string
                              - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                additionalProperties: false
                                type: object
                                required:
                                  - buffer
                                properties:
                                  buffer:
                                    description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                      index of its own.
                                    anyOf:
                                      - minLength: 1
                                        maxLength: 200
                                        type: string
                                      - minItems: 1
                                        maxItems: 256
                                        type: array
                                        items:
                                          minLength: 1
                                          maxLength: 200
                                          type: string
                                      - additionalProperties: false
                                        type: object
                                        required:
                                          - of
                                          - index
                                        properties:
                                          of:
                                            minItems: 1
                                            maxItems: 256
                                            type: array
                                            items:
                                              minLength: 1
                                              maxLength: 200
                                              type: string
                                          index:
                                            description: A number, or an expression such as "ceil(N / WG)".
                                            anyOf:
                                              - type: number
                                              - type: boolean
                                              - minLength: 1
                                                maxLength: 4096
                                                type: string
                                  offset:
                                    description: A number, or an expression such as "ceil(N / WG)".
                                    anyOf:
                                      - type: number
                                      - type: boolean
                                      - minLength: 1
                                        maxLength: 4096
                                        type: string
                                  size:
                                    description: A number, or an expression such as "ceil(N / WG)".
                                    anyOf:
                                      - type: number
                                      - type: boolean
                                      - minLength: 1
                                        maxLength: 4096
                                        type: string
                          to:
                            anyOf:
                              - minLength: 1
                                maxLength: 200
                                type: string
                              - minItems: 1
                                maxItems: 256
                                type: array
                                items:
                                  minLength: 1
                                  maxLength: 200
                                  type: string
                              - additionalProperties: false
                                type: object
                                required:
                                  - of
                                  - index
                                properties:
                                  of:
                                    minItems: 1
                                    maxItems: 256
                                    type: array
                                    items:
                                      minLength: 1
                                      maxLength: 200
                                      type: string
                                  index:
                                    description: A number, or an expression such as "ceil(N / WG)".
                                    anyOf:
                                      - type: number
                                      - type: boolean
                                      - minLength: 1
                                        maxLength: 4096
                                        type: string
                              - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                additionalProperties: false
                                type: object
                                required:
                                  - buffer
                                properties:
                                  buffer:
                                    description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                      index of its own.
                                    anyOf:
                                      - minLength: 1
                                        maxLength: 200
                                        type: string
                                      - minItems: 1
                                        maxItems: 256
                                        type: array
                                        items:
                                          minLength: 1
                                          maxLength: 200
                                          type: string
                                      - additionalProperties: false
                                        type: object
                                        required:
                                          - of
                                          - index
                                        properties:
                                          of:
                                            minItems: 1
                                            maxItems: 256
                                            type: array
                                            items:
                                              minLength: 1
                                              maxLength: 200
                                              type: string
                                          index:
                                            description: A number, or an expression such as "ceil(N / WG)".
                                            anyOf:
                                              - type: number
                                              - type: boolean
                                              - minLength: 1
                                                maxLength: 4096
                                                type: string
                                  offset:
                                    description: A number, or an expression such as "ceil(N / WG)".
                                    anyOf:
                                      - type: number
                                      - type: boolean
                                      - minLength: 1
                                        maxLength: 4096
                                        type: string
                                  size:
                                    description: A number, or an expression such as "ceil(N / WG)".
                                    anyOf:
                                      - type: number
                                      - type: boolean
                                      - minLength: 1
                                        maxLength: 4096
                                        type: string
                      bind:
                        description: Variable name to buffer.
                        additionalProperties:
                          description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                            index of its own. Or a range of a buffer, or a view of a texture.
                          anyOf:
                            - minLength: 1
                              maxLength: 200
                              type: string
                            - minItems: 1
                              maxItems: 256
                              type: array
                              items:
                                minLength: 1
                                maxLength: 200
                                type: string
                            - additionalProperties: false
                              type: object
                              required:
                                - of
                                - index
                              properties:
                                of:
                                  minItems: 1
                                  maxItems: 256
                                  type: array
                                  items:
                                    minLength: 1
                                    maxLength: 200
                                    type: string
                                index:
                                  description: A number, or an expression such as "ceil(N / WG)".
                                  anyOf:
                                    - type: number
                                    - type: boolean
                                    - minLength: 1
                                      maxLength: 4096
                                      type: string
                            - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                              additionalProperties: false
                              type: object
                              required:
                                - buffer
                              properties:
                                buffer:
                                  description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                    index of its own.
                                  anyOf:
                                    - minLength: 1
                                      maxLength: 200
                                      type: string
                                    - minItems: 1
                                      maxItems: 256
                                      type: array
                                      items:
                                        minLength: 1
                                        maxLength: 200
                                        type: string
                                    - additionalProperties: false
                                      type: object
                                      required:
                                        - of
                                        - index
                                      properties:
                                        of:
                                          minItems: 1
                                          maxItems: 256
                                          type: array
                                          items:
                                            minLength: 1
                                            maxLength: 200
                                            type: string
                                        index:
                                          description: A number, or an expression such as "ceil(N / WG)".
                                          anyOf:
                                            - type: number
                                            - type: boolean
                                            - minLength: 1
                                              maxLength: 4096
                                              type: string
                                offset:
                                  description: A number, or an expression such as "ceil(N / WG)".
                                  anyOf:
                                    - type: number
                                    - type: boolean
                                    - minLength: 1
                                      maxLength: 4096
                                      type: string
                                size:
                                  description: A number, or an expression such as "ceil(N / WG)".
                                  anyOf:
                                    - type: number
                                    - type: boolean
                                    - minLength: 1
                                      maxLength: 4096
                                      type: string
                            - description: Some levels and layers of a texture. By default, as many as the variable can take.
                              additionalProperties: false
                              type: object
                              required:
                                - texture
                              properties:
                                texture:
                                  description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                    index of its own.
                                  anyOf:
                                    - minLength: 1
                                      maxLength: 200
                                      type: string
                                    - minItems: 1
                                      maxItems: 256
                                      type: array
                                      items:
                                        minLength: 1
                                        maxLength: 200
                                        type: string
                                    - additionalProperties: false
                                      type: object
                                      required:
                                        - of
                                        - index
                                      properties:
                                        of:
                                          minItems: 1
                                          maxItems: 256
                                          type: array
                                          items:
                                            minLength: 1
                                            maxLength: 200
                                            type: string
                                        index:
                                          description: A number, or an expression such as "ceil(N / WG)".
                                          anyOf:
                                            - type: number
                                            - type: boolean
                                            - minLength: 1
                                              maxLength: 4096
                                              type: string
                                baseMipLevel:
                                  description: A number, or an expression such as "ceil(N / WG)".
                                  anyOf:
                                    - type: number
                                    - type: boolean
                                    - minLength: 1
                                      maxLength: 4096
                                      type: string
                                mipLevelCount:
                                  description: A number, or an expression such as "ceil(N / WG)".
                                  anyOf:
                                    - type: number
                                    - type: boolean
                                    - minLength: 1
                                      maxLength: 4096
                                      type: string
                                baseArrayLayer:
                                  description: A number, or an expression such as "ceil(N / WG)".
                                  anyOf:
                                    - type: number
                                    - type: boolean
                                    - minLength: 1
                                      maxLength: 4096
                                      type: string
                                arrayLayerCount:
                                  description: A number, or an expression such as "ceil(N / WG)".
                                  anyOf:
                                    - type: number
                                    - type: boolean
                                    - minLength: 1
                                      maxLength: 4096
                                      type: string
                        type: object
                      values:
                        description: Variable name to a value of its own, in place of a buffer.
                        additionalProperties: {}
                        type: object
                      repeat:
                        description: How often to launch it. Its other fields see r, from 0.
                        anyOf:
                          - type: number
                          - type: boolean
                          - minLength: 1
                            maxLength: 4096
                            type: string
                      as:
                        minLength: 1
                        maxLength: 200
                        type: string
                        description: Another name for r, which an inner repeat does not hide.
                      setup:
                        description: Run it once before the others, untimed. It may write only scratch.
                        type: boolean
                      dispatches:
                        minItems: 1
                        maxItems: 4096
                        description: Makes this a group. Its repeat, setup, source, overrides, bind and values apply to all of these.
                        type: array
                        items:
                          additionalProperties: false
                          type: object
                          properties:
                            workgroups:
                              minItems: 1
                              maxItems: 3
                              type: array
                              items:
                                description: A number, or an expression such as "ceil(N / WG)".
                                anyOf:
                                  - type: number
                                  - type: boolean
                                  - minLength: 1
                                    maxLength: 4096
                                    type: string
                            indirect:
                              description: "In place of workgroups: three u32 counts, at an offset in bytes (default 0)."
                              additionalProperties: false
                              type: object
                              required:
                                - buffer
                              properties:
                                buffer:
                                  description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                    index of its own.
                                  anyOf:
                                    - minLength: 1
                                      maxLength: 200
                                      type: string
                                    - minItems: 1
                                      maxItems: 256
                                      type: array
                                      items:
                                        minLength: 1
                                        maxLength: 200
                                        type: string
                                    - additionalProperties: false
                                      type: object
                                      required:
                                        - of
                                        - index
                                      properties:
                                        of:
                                          minItems: 1
                                          maxItems: 256
                                          type: array
                                          items:
                                            minLength: 1
                                            maxLength: 200
                                            type: string
                                        index:
                                          description: A number, or an expression such as "ceil(N / WG)".
                                          anyOf:
                                            - type: number
                                            - type: boolean
                                            - minLength: 1
                                              maxLength: 4096
                                              type: string
                                offset:
                                  description: A number, or an expression such as "ceil(N / WG)".
                                  anyOf:
                                    - type: number
                                    - type: boolean
                                    - minLength: 1
                                      maxLength: 4096
                                      type: string
                            entryPoint:
                              minLength: 1
                              maxLength: 200
                              type: string
                            source:
                              description: A shader of its own, in place of the engine's.
                              anyOf:
                                - type: string
                                - type: array
                                  items:
                                    type: string
                            sourceName:
                              minLength: 1
                              maxLength: 1024
                              description: The source's path, for diagnostics and relative includes.
                              type: string
                            overrides:
                              maxProperties: 256
                              description: The name of an override to its value, for this dispatch alone.
                              additionalProperties:
                                description: A number, or an expression such as "ceil(N / WG)".
                                anyOf:
                                  - type: number
                                  - type: boolean
                                  - minLength: 1
                                    maxLength: 4096
                                    type: string
                              type: object
                            clear:
                              description: "In place of workgroups: sets a buffer or a range to zeros."
                              anyOf:
                                - minLength: 1
                                  maxLength: 200
                                  type: string
                                - minItems: 1
                                  maxItems: 256
                                  type: array
                                  items:
                                    minLength: 1
                                    maxLength: 200
                                    type: string
                                - additionalProperties: false
                                  type: object
                                  required:
                                    - of
                                    - index
                                  properties:
                                    of:
                                      minItems: 1
                                      maxItems: 256
                                      type: array
                                      items:
                                        minLength: 1
                                        maxLength: 200
                                        type: string
                                    index:
                                      description: A number, or an expression such as "ceil(N / WG)".
                                      anyOf:
                                        - type: number
                                        - type: boolean
                                        - minLength: 1
                                          maxLength: 4096
                                          type: string
                                - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                  additionalProperties: false
                                  type: object
                                  required:
                                    - buffer
                                  properties:
                                    buffer:
                                      description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                        index of its own.
                                      anyOf:
                                        - minLength: 1
                                          maxLength: 200
                                          type: string
                                        - minItems: 1
                                          maxItems: 256
                                          type: array
                                          items:
                                            minLength: 1
                                            maxLength: 200
                                            type: string
                                        - additionalProperties: false
                                          type: object
                                          required:
                                            - of
                                            - index
                                          properties:
                                            of:
                                              minItems: 1
                                              maxItems: 256
                                              type: array
                                              items:
                                                minLength: 1
                                                maxLength: 200
                                                type: string
                                            index:
                                              description: A number, or an expression such as "ceil(N / WG)".
                                              anyOf:
                                                - type: number
                                                - type: boolean
                                                - minLength: 1
                                                  maxLength: 4096
                                                  type: string
                                    offset:
                                      description: A number, or an expression such as "ceil(N / WG)".
                                      anyOf:
                                        - type: number
                                        - type: boolean
                                        - minLength: 1
                                          maxLength: 4096
                                          type: string
                                    size:
                                      description: A number, or an expression such as "ceil(N / WG)".
                                      anyOf:
                                        - type: number
                                        - type: boolean
                                        - minLength: 1
                                          maxLength: 4096
                                          type: string
                            copy:
                              description: "In place of workgroups: copies a buffer or a range to another buffer."
                              additionalProperties: false
                              type: object
                              required:
                                - from
                                - to
                              properties:
                                from:
                                  anyOf:
                                    - minLength: 1
                                      maxLength: 200
                                      type: string
                                    - minItems: 1
                                      maxItems: 256
                                      type: array
                                      items:
                                        minLength: 1
                                        maxLength: 200
                                        type: string
                                    - additionalProperties: false
                                      type: object
                                      required:
                                        - of
                                        - index
                                      properties:
                                        of:
                                          minItems: 1
                                          maxItems: 256
                                          type: array
                                          items:
                                            minLength: 1
                                            maxLength: 200
                                            type: string
                                        index:
                                          description: A number, or an expression such as "ceil(N / WG)".
                                          anyOf:
                                            - type: number
                                            - type: boolean
                                            - minLength: 1
                                              maxLength: 4096
                                              type: string
                                    - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                      additionalProperties: false
                                      type: object
                                      required:
                                        - buffer
                                      properties:
                                        buffer:
                                          description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                            index of its own.
                                          anyOf:
                                            - minLength: 1
                                              maxLength: 200
                                              type: string
                                            - minItems: 1
                                              maxItems: 256
                                              type: array
                                              items:
                                                minLength: 1
                                                maxLength: 200
                                                type: string
                                            - additionalProperties: false
                                              type: object
                                              required:
                                                - of
                                                - index
                                              properties:
                                                of:
                                                  minItems: 1
                                                  maxItems: 256
                                                  type: array
                                                  items:
                                                    minLength: 1
                                                    maxLength: 200
                                                    type: string
                                                index:
                                                  description: A number, or an expression such as "ceil(N / WG)".
                                                  anyOf:
                                                    - type: number
                                                    - type: boolean
                                                    - minLength: 1
                                                      maxLength: 4096
                                                      type: string
                                        offset:
                                          description: A number, or an expression such as "ceil(N / WG)".
                                          anyOf:
                                            - type: number
                                            - type: boolean
                                            - minLength: 1
                                              maxLength: 4096
                                              type: string
                                        size:
                                          description: A number, or an expression such as "ceil(N / WG)".
                                          anyOf:
                                            - type: number
                                            - type: boolean
                                            - minLength: 1
                                              maxLength: 4096
                                              type: string
                                to:
                                  anyOf:
                                    - minLength: 1
                                      maxLength: 200
                                      type: string
                                    - minItems: 1
                                      maxItems: 256
                                      type: array
                                      items:
                                        minLength: 1
                                        maxLength: 200
                                        type: string
                                    - additionalProperties: false
                                      type: object
                                      required:
                                        - of
                                        - index
                                      properties:
                                        of:
                                          minItems: 1
                                          maxItems: 256
                                          type: array
                                          items:
                                            minLength: 1
                                            maxLength: 200
                                            type: string
                                        index:
                                          description: A number, or an expression such as "ceil(N / WG)".
                                          anyOf:
                                            - type: number
                                            - type: boolean
                                            - minLength: 1
                                              maxLength: 4096
                                              type: string
                                    - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                      additionalProperties: false
                                      type: object
                                      required:
                                        - buffer
                                      properties:
                                        buffer:
                                          description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                            index of its own.
                                          anyOf:
                                            - minLength: 1
                                              maxLength: 200
                                              type: string
                                            - minItems: 1
                                              maxItems: 256
                                              type: array
                                              items:
                                                minLength: 1
                                                maxLength: 200
                                                type: string
                                            - additionalProperties: false
                                              type: object
                                              required:
                                                - of
                                                - index
                                              properties:
                                                of:
                                                  minItems: 1
                                                  maxItems: 256
                                                  type: array
                                                  items:
                                                    minLength: 1
                                                    maxLength: 200
                                                    type: string
                                                index:
                                                  description: A number, or an expression such as "ceil(N / WG)".
                                                  anyOf:
                                                    - type: number
                                                    - type: boolean
                                                    - minLength: 1
                                                      maxLength: 4096
                                                      type: string
                                        offset:
                                          description: A number, or an expression such as "ceil(N / WG)".
                                          anyOf:
                                            - type: number
                                            - type: boolean
                                            - minLength: 1
                                              maxLength: 4096
                                              type: string
                                        size:
                                          description: A number, or an expression such as "ceil(N / WG)".
                                          anyOf:
                                            - type: number
                                            - type: boolean
                                            - minLength: 1
                                              maxLength: 4096
                                              type: string
                            bind:
                              description: Variable name to buffer.
                              additionalProperties:
                                description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                  index of its own. Or a range of a buffer, or a view of a texture.
                                anyOf:
                                  - minLength: 1
                                    maxLength: 200
                                    type: string
                                  - minItems: 1
                                    maxItems: 256
                                    type: array
                                    items:
                                      minLength: 1
                                      maxLength: 200
                                      type: string
                                  - additionalProperties: false
                                    type: object
                                    required:
                                      - of
                                      - index
                                    properties:
                                      of:
                                        minItems: 1
                                        maxItems: 256
                                        type: array
                                        items:
                                          minLength: 1
                                          maxLength: 200
                                          type: string
                                      index:
                                        description: A number, or an expression such as "ceil(N / WG)".
                                        anyOf:
                                          - type: number
                                          - type: boolean
                                          - minLength: 1
                                            maxLength: 4096
                                            type: string
                                  - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                    additionalProperties: false
                                    type: object
                                    required:
                                      - buffer
                                    properties:
                                      buffer:
                                        description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                          index of its own.
                                        anyOf:
                                          - minLength: 1
                                            maxLength: 200
                                            type: string
                                          - minItems: 1
                                            maxItems: 256
                                            type: array
                                            items:
                                              minLength: 1
                                              maxLength: 200
                                              type: string
                                          - additionalProperties: false
                                            type: object
                                            required:
                                              - of
                                              - index
                                            properties:
                                              of:
                                                minItems: 1
                                                maxItems: 256
                                                type: array
                                                items:
                                                  minLength: 1
                                                  maxLength: 200
                                                  type: string
                                              index:
                                                description: A number, or an expression such as "ceil(N / WG)".
                                                anyOf:
                                                  - type: number
                                                  - type: boolean
                                                  - minLength: 1
                                                    maxLength: 4096
                                                    type: string
                                      offset:
                                        description: A number, or an expression such as "ceil(N / WG)".
                                        anyOf:
                                          - type: number
                                          - type: boolean
                                          - minLength: 1
                                            maxLength: 4096
                                            type: string
                                      size:
                                        description: A number, or an expression such as "ceil(N / WG)".
                                        anyOf:
                                          - type: number
                                          - type: boolean
                                          - minLength: 1
                                            maxLength: 4096
                                            type: string
                                  - description: Some levels and layers of a texture. By default, as many as the variable can take.
                                    additionalProperties: false
                                    type: object
                                    required:
                                      - texture
                                    properties:
                                      texture:
                                        description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                          index of its own.
                                        anyOf:
                                          - minLength: 1
                                            maxLength: 200
                                            type: string
                                          - minItems: 1
                                            maxItems: 256
                                            type: array
                                            items:
                                              minLength: 1
                                              maxLength: 200
                                              type: string
                                          - additionalProperties: false
                                            type: object
                                            required:
                                              - of
                                              - index
                                            properties:
                                              of:
                                                minItems: 1
                                                maxItems: 256
                                                type: array
                                                items:
                                                  minLength: 1
                                                  maxLength: 200
                                                  type: string
                                              index:
                                                description: A number, or an expression such as "ceil(N / WG)".
                                                anyOf:
                                                  - type: number
                                                  - type: boolean
                                                  - minLength: 1
                                                    maxLength: 4096
                                                    type: string
                                      baseMipLevel:
                                        description: A number, or an expression such as "ceil(N / WG)".
                                        anyOf:
                                          - type: number
                                          - type: boolean
                                          - minLength: 1
                                            maxLength: 4096
                                            type: string
                                      mipLevelCount:
                                        description: A number, or an expression such as "ceil(N / WG)".
                                        anyOf:
                                          - type: number
                                          - type: boolean
                                          - minLength: 1
                                            maxLength: 4096
                                            type: string
                                      baseArrayLayer:
                                        description: A number, or an expression such as "ceil(N / WG)".
                                        anyOf:
                                          - type: number
                                          - type: boolean
                                          - minLength: 1
                                            maxLength: 4096
                                            type: string
                                      arrayLayerCount:
                                        description: A number, or an expression such as "ceil(N / WG)".
                                        anyOf:
                                          - type: number
                                          - type: boolean
                                          - minLength: 1
                                            maxLength: 4096
                                            type: string
                              type: object
                            values:
                              description: Variable name to a value of its own, in place of a buffer.
                              additionalProperties: {}
                              type: object
                            repeat:
                              description: How often to launch it. Its other fields see r, from 0.
                              anyOf:
                                - type: number
                                - type: boolean
                                - minLength: 1
                                  maxLength: 4096
                                  type: string
                            as:
                              minLength: 1
                              maxLength: 200
                              type: string
                              description: Another name for r, which an inner repeat does not hide.
                            setup:
                              description: Run it once before the others, untimed. It may write only scratch.
                              type: boolean
                            dispatches:
                              minItems: 1
                              maxItems: 4096
                              description: Makes this a group. Its repeat, setup, source, overrides, bind and values apply to all of these.
                              type: array
                              items:
                                additionalProperties: false
                                type: object
                                properties:
                                  workgroups:
                                    minItems: 1
                                    maxItems: 3
                                    type: array
                                    items:
                                      description: A number, or an expression such as "ceil(N / WG)".
                                      anyOf:
                                        - type: number
                                        - type: boolean
                                        - minLength: 1
                                          maxLength: 4096
                                          type: string
                                  indirect:
                                    description: "In place of workgroups: three u32 counts, at an offset in bytes (default 0)."
                                    additionalProperties: false
                                    type: object
                                    required:
                                      - buffer
                                    properties:
                                      buffer:
                                        description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                          index of its own.
                                        anyOf:
                                          - minLength: 1
                                            maxLength: 200
                                            type: string
                                          - minItems: 1
                                            maxItems: 256
                                            type: array
                                            items:
                                              minLength: 1
                                              maxLength: 200
                                              type: string
                                          - additionalProperties: false
                                            type: object
                                            required:
                                              - of
                                              - index
                                            properties:
                                              of:
                                                minItems: 1
                                                maxItems: 256
                                                type: array
                                                items:
                                                  minLength: 1
                                                  maxLength: 200
                                                  type: string
                                              index:
                                                description: A number, or an expression such as "ceil(N / WG)".
                                                anyOf:
                                                  - type: number
                                                  - type: boolean
                                                  - minLength: 1
                                                    maxLength: 4096
                                                    type: string
                                      offset:
                                        description: A number, or an expression such as "ceil(N / WG)".
                                        anyOf:
                                          - type: number
                                          - type: boolean
                                          - minLength: 1
                                            maxLength: 4096
                                            type: string
                                  entryPoint:
                                    minLength: 1
                                    maxLength: 200
                                    type: string
                                  source:
                                    description: A shader of its own, in place of the engine's.
                                    anyOf:
                                      - type: string
                                      - type: array
                                        items:
                                          type: string
                                  sourceName:
                                    minLength: 1
                                    maxLength: 1024
                                    description: The source's path, for diagnostics and relative includes.
                                    type: string
                                  overrides:
                                    maxProperties: 256
                                    description: The name of an override to its value, for this dispatch alone.
                                    additionalProperties:
                                      description: A number, or an expression such as "ceil(N / WG)".
                                      anyOf:
                                        - type: number
                                        - type: boolean
                                        - minLength: 1
                                          maxLength: 4096
                                          type: string
                                    type: object
                                  clear:
                                    description: "In place of workgroups: sets a buffer or a range to zeros."
                                    anyOf:
                                      - minLength: 1
                                        maxLength: 200
                                        type: string
                                      - minItems: 1
                                        maxItems: 256
                                        type: array
                                        items:
                                          minLength: 1
                                          maxLength: 200
                                          type: string
                                      - additionalProperties: false
                                        type: object
                                        required:
                                          - of
                                          - index
                                        properties:
                                          of:
                                            minItems: 1
                                            maxItems: 256
                                            type: array
                                            items:
                                              minLength: 1
                                              maxLength: 200
                                              type: string
                                          index:
                                            description: A number, or an expression such as "ceil(N / WG)".
                                            anyOf:
                                              - type: number
                                              - type: boolean
                                              - minLength: 1
                                                maxLength: 4096
                                                type: string
                                      - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                        additionalProperties: false
                                        type: object
                                        required:
                                          - buffer
                                        properties:
                                          buffer:
                                            description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                              index of its own.
                                            anyOf:
                                              - minLength: 1
                                                maxLength: 200
                                                type: string
                                              - minItems: 1
                                                maxItems: 256
                                                type: array
                                                items:
                                                  minLength: 1
                                                  maxLength: 200
                                                  type: string
                                              - additionalProperties: false
                                                type: object
                                                required:
                                                  - of
                                                  - index
                                                properties:
                                                  of:
                                                    minItems: 1
                                                    maxItems: 256
                                                    type: array
                                                    items:
                                                      minLength: 1
                                                      maxLength: 200
                                                      type: string
                                                  index:
                                                    description: A number, or an expression such as "ceil(N / WG)".
                                                    anyOf:
                                                      - type: number
                                                      - type: boolean
                                                      - minLength: 1
                                                        maxLength: 4096
                                                        type: string
                                          offset:
                                            description: A number, or an expression such as "ceil(N / WG)".
                                            anyOf:
                                              - type: number
                                              - type: boolean
                                              - minLength: 1
                                                maxLength: 4096
                                                type: string
                                          size:
                                            description: A number, or an expression such as "ceil(N / WG)".
                                            anyOf:
                                              - type: number
                                              - type: boolean
                                              - minLength: 1
                                                maxLength: 4096
                                                type: string
                                  copy:
                                    description: "In place of workgroups: copies a buffer or a range to another buffer."
                                    additionalProperties: false
                                    type: object
                                    required:
                                      - from
                                      - to
                                    properties:
                                      from:
                                        anyOf:
                                          - minLength: 1
                                            maxLength: 200
                                            type: string
                                          - minItems: 1
                                            maxItems: 256
                                            type: array
                                            items:
                                              minLength: 1
                                              maxLength: 200
                                              type: string
                                          - additionalProperties: false
                                            type: object
                                            required:
                                              - of
                                              - index
                                            properties:
                                              of:
                                                minItems: 1
                                                maxItems: 256
                                                type: array
                                                items:
                                                  minLength: 1
                                                  maxLength: 200
                                                  type: string
                                              index:
                                                description: A number, or an expression such as "ceil(N / WG)".
                                                anyOf:
                                                  - type: number
                                                  - type: boolean
                                                  - minLength: 1
                                                    maxLength: 4096
                                                    type: string
                                          - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                            additionalProperties: false
                                            type: object
                                            required:
                                              - buffer
                                            properties:
                                              buffer:
                                                description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                                  index of its own.
                                                anyOf:
                                                  - minLength: 1
                                                    maxLength: 200
                                                    type: string
                                                  - minItems: 1
                                                    maxItems: 256
                                                    type: array
                                                    items:
                                                      minLength: 1
                                                      maxLength: 200
                                                      type: string
                                                  - additionalProperties: false
                                                    type: object
                                                    required:
                                                      - of
                                                      - index
                                                    properties:
                                                      of:
                                                        minItems: 1
                                                        maxItems: 256
                                                        type: array
                                                        items:
                                                          minLength: 1
                                                          maxLength: 200
                                                          type: string
                                                      index:
                                                        description: A number, or an expression such as "ceil(N / WG)".
                                                        anyOf:
                                                          - type: number
                                                          - type: boolean
                                                          - minLength: 1
                                                            maxLength: 4096
                                                            type: string
                                              offset:
                                                description: A number, or an expression such as "ceil(N / WG)".
                                                anyOf:
                                                  - type: number
                                                  - type: boolean
                                                  - minLength: 1
                                                    maxLength: 4096
                                                    type: string
                                              size:
                                                description: A number, or an expression such as "ceil(N / WG)".
                                                anyOf:
                                                  - type: number
                                                  - type: boolean
                                                  - minLength: 1
                                                    maxLength: 4096
                                                    type: string
                                      to:
                                        anyOf:
                                          - minLength: 1
                                            maxLength: 200
                                            type: string
                                          - minItems: 1
                                            maxItems: 256
                                            type: array
                                            items:
                                              minLength: 1
                                              maxLength: 200
                                              type: string
                                          - additionalProperties: false
                                            type: object
                                            required:
                                              - of
                                              - index
                                            properties:
                                              of:
                                                minItems: 1
                                                maxItems: 256
                                                type: array
                                                items:
                                                  minLength: 1
                                                  maxLength: 200
                                                  type: string
                                              index:
                                                description: A number, or an expression such as "ceil(N / WG)".
                                                anyOf:
                                                  - type: number
                                                  - type: boolean
                                                  - minLength: 1
                                                    maxLength: 4096
                                                    type: string
                                          - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                            additionalProperties: false
                                            type: object
                                            required:
                                              - buffer
                                            properties:
                                              buffer:
                                                description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                                  index of its own.
                                                anyOf:
                                                  - minLength: 1
                                                    maxLength: 200
                                                    type: string
                                                  - minItems: 1
                                                    maxItems: 256
                                                    type: array
                                                    items:
                                                      minLength: 1
                                                      maxLength: 200
                                                      type: string
                                                  - additionalProperties: false
                                                    type: object
                                                    required:
                                                      - of
                                                      - index
                                                    properties:
                                                      of:
                                                        minItems: 1
                                                        maxItems: 256
                                                        type: array
                                                        items:
                                                          minLength: 1
                                                          maxLength: 200
                                                          type: string
                                                      index:
                                                        description: A number, or an expression such as "ceil(N / WG)".
                                                        anyOf:
                                                          - type: number
                                                          - type: boolean
                                                          - minLength: 1
                                                            maxLength: 4096
                                                            type: string
                                              offset:
                                                description: A number, or an expression such as "ceil(N / WG)".
                                                anyOf:
                                                  - type: number
                                                  - type: boolean
                                                  - minLength: 1
                                                    maxLength: 4096
                                                    type: string
                                              size:
                                                description: A number, or an expression such as "ceil(N / WG)".
                                                anyOf:
                                                  - type: number
                                                  - type: boolean
                                                  - minLength: 1
                                                    maxLength: 4096
                                                    type: string
                                  bind:
                                    description: Variable name to buffer.
                                    additionalProperties:
                                      description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                        index of its own. Or a range of a buffer, or a view of a texture.
                                      anyOf:
                                        - minLength: 1
                                          maxLength: 200
                                          type: string
                                        - minItems: 1
                                          maxItems: 256
                                          type: array
                                          items:
                                            minLength: 1
                                            maxLength: 200
                                            type: string
                                        - additionalProperties: false
                                          type: object
                                          required:
                                            - of
                                            - index
                                          properties:
                                            of:
                                              minItems: 1
                                              maxItems: 256
                                              type: array
                                              items:
                                                minLength: 1
                                                maxLength: 200
                                                type: string
                                            index:
                                              description: A number, or an expression such as "ceil(N / WG)".
                                              anyOf:
                                                - type: number
                                                - type: boolean
                                                - minLength: 1
                                                  maxLength: 4096
                                                  type: string
                                        - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                          additionalProperties: false
                                          type: object
                                          required:
                                            - buffer
                                          properties:
                                            buffer:
                                              description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                                index of its own.
                                              anyOf:
                                                - minLength: 1
                                                  maxLength: 200
                                                  type: string
                                                - minItems: 1
                                                  maxItems: 256
                                                  type: array
                                                  items:
                                                    minLength: 1
                                                    maxLength: 200
                                                    type: string
                                                - additionalProperties: false
                                                  type: object
                                                  required:
                                                    - of
                                                    - index
                                                  properties:
                                                    of:
                                                      minItems: 1
                                                      maxItems: 256
                                                      type: array
                                                      items:
                                                        minLength: 1
                                                        maxLength: 200
                                                        type: string
                                                    index:
                                                      description: A number, or an expression such as "ceil(N / WG)".
                                                      anyOf:
                                                        - type: number
                                                        - type: boolean
                                                        - minLength: 1
                                                          maxLength: 4096
                                                          type: string
                                            offset:
                                              description: A number, or an expression such as "ceil(N / WG)".
                                              anyOf:
                                                - type: number
                                                - type: boolean
                                                - minLength: 1
                                                  maxLength: 4096
                                                  type: string
                                            size:
                                              description: A number, or an expression such as "ceil(N / WG)".
                                              anyOf:
                                                - type: number
                                                - type: boolean
                                                - minLength: 1
                                                  maxLength: 4096
                                                  type: string
                                        - description: Some levels and layers of a texture. By default, as many as the variable can take.
                                          additionalProperties: false
                                          type: object
                                          required:
                                            - texture
                                          properties:
                                            texture:
                                              description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                                index of its own.
                                              anyOf:
                                                - minLength: 1
                                                  maxLength: 200
                                                  type: string
                                                - minItems: 1
                                                  maxItems: 256
                                                  type: array
                                                  items:
                                                    minLength: 1
                                                    maxLength: 200
                                                    type: string
                                                - additionalProperties: false
                                                  type: object
                                                  required:
                                                    - of
                                                    - index
                                                  properties:
                                                    of:
                                                      minItems: 1
                                                      maxItems: 256
                                                      type: array
                                                      items:
                                                        minLength: 1
                                                        maxLength: 200
                                                        type: string
                                                    index:
                                                      description: A number, or an expression such as "ceil(N / WG)".
                                                      anyOf:
                                                        - type: number
                                                        - type: boolean
                                                        - minLength: 1
                                                          maxLength: 4096
                                                          type: string
                                            baseMipLevel:
                                              description: A number, or an expression such as "ceil(N / WG)".
                                              anyOf:
                                                - type: number
                                                - type: boolean
                                                - minLength: 1
                                                  maxLength: 4096
                                                  type: string
                                            mipLevelCount:
                                              description: A number, or an expression such as "ceil(N / WG)".
                                              anyOf:
                                                - type: number
                                                - type: boolean
                                                - minLength: 1
                                                  maxLength: 4096
                                                  type: string
                                            baseArrayLayer:
                                              description: A number, or an expression such as "ceil(N / WG)".
                                              anyOf:
                                                - type: number
                                                - type: boolean
                                                - minLength: 1
                                                  maxLength: 4096
                                                  type: string
                                            arrayLayerCount:
                                              description: A number, or an expression such as "ceil(N / WG)".
                                              anyOf:
                                                - type: number
                                                - type: boolean
                                                - minLength: 1
                                                  maxLength: 4096
                                                  type: string
                                    type: object
                                  values:
                                    description: Variable name to a value of its own, in place of a buffer.
                                    additionalProperties: {}
                                    type: object
                                  repeat:
                                    description: How often to launch it. Its other fields see r, from 0.
                                    anyOf:
                                      - type: number
                                      - type: boolean
                                      - minLength: 1
                                        maxLength: 4096
                                        type: string
                                  as:
                                    minLength: 1
                                    maxLength: 200
                                    type: string
                                    description: Another name for r, which an inner repeat does not hide.
                                  setup:
                                    description: Run it once before the others, untimed. It may write only scratch.
                                    type: boolean
            audit:
              description: Default true. False skips the audit of the winner.
              type: boolean
        throughput:
          additionalProperties: false
          type: object
          properties:
            bytes:
              description: A number, or an expression such as "ceil(N / WG)".
              anyOf:
                - type: number
                - type: boolean
                - minLength: 1
                  maxLength: 4096
                  type: string
            flops:
              description: A number, or an expression such as "ceil(N / WG)".
              anyOf:
                - type: number
                - type: boolean
                - minLength: 1
                  maxLength: 4096
                  type: string
          description: The work of one run, for stating rates.
        parts:
          minItems: 1
          maxItems: 64
          description: "In place of engines: each is tuned on its own."
          type: array
          items:
            additionalProperties: false
            type: object
            required:
              - name
              - engines
            properties:
              name:
                minLength: 1
                maxLength: 200
                type: string
              problem:
                maxProperties: 256
                additionalProperties:
                  anyOf:
                    - type: number
                    - type: boolean
                    - maxLength: 1048576
                      type: string
                type: object
              cases:
                minItems: 1
                maxItems: 1024
                description: Overrides of problem. Each is tuned.
                type: array
                items:
                  maxProperties: 256
                  additionalProperties:
                    anyOf:
                      - type: number
                      - type: boolean
                      - maxLength: 1048576
                        type: string
                  type: object
              tables:
                maxProperties: 256
                description: Lists of numbers that expressions can index.
                additionalProperties:
                  maxItems: 1048576
                  type: array
                  items:
                    type: number
                type: object
              buffers:
                maxProperties: 256
                additionalProperties:
                  additionalProperties: false
                  type: object
                  properties:
                    type:
                      anyOf:
                        - type: string
                          enum:
                            - f32
                        - type: string
                          enum:
                            - f16
                        - type: string
                          enum:
                            - i32
                        - type: string
                          enum:
                            - u32
                    length:
                      description: A number, or an expression such as "ceil(N / WG)".
                      anyOf:
                        - type: number
                        - type: boolean
                        - minLength: 1
                          maxLength: 4096
                          type: string
                    texture:
                      description: In place of type and length. Its elements are its texels' channels, row by row.
                      additionalProperties: false
                      type: object
                      required:
                        - format
                        - size
                      properties:
                        format:
                          anyOf:
                            - type: string
                              enum:
                                - r8unorm
                            - type: string
                              enum:
                                - r8snorm
                            - type: string
                              enum:
                                - r8uint
                            - type: string
                              enum:
                                - r8sint
                            - type: string
                              enum:
                                - r16unorm
                            - type: string
                              enum:
                                - r16snorm
                            - type: string
                              enum:
                                - r16uint
                            - type: string
                              enum:
                                - r16sint
                            - type: string
                              enum:
                                - r16float
                            - type: string
                              enum:
                                - r32uint
                            - type: string
                              enum:
                                - r32sint
                            - type: string
                              enum:
                                - r32float
                            - type: string
                              enum:
                                - rg8unorm
                            - type: string
                              enum:
                                - rg8snorm
                            - type: string
                              enum:
                                - rg8uint
                            - type: string
                              enum:
                                - rg8sint
                            - type: string
                              enum:
                                - rg16unorm
                            - type: string
                              enum:
                                - rg16snorm
                            - type: string
                              enum:
                                - rg16uint
                            - type: string
                              enum:
                                - rg16sint
                            - type: string
                              enum:
                                - rg16float
                            - type: string
                              enum:
                                - rg32uint
                            - type: string
                              enum:
                                - rg32sint
                            - type: string
                              enum:
                                - rg32float
                            - type: string
                              enum:
                                - rgba8unorm
                            - type: string
                              enum:
                                - rgba8snorm
                            - type: string
                              enum:
                                - rgba8uint
                            - type: string
                              enum:
                                - rgba8sint
                            - type: string
                              enum:
                                - rgba16unorm
                            - type: string
                              enum:
                                - rgba16snorm
                            - type: string
                              enum:
                                - rgba16uint
                            - type: string
                              enum:
                                - rgba16sint
                            - type: string
                              enum:
                                - rgba16float
                            - type: string
                              enum:
                                - rgba32uint
                            - type: string
                              enum:
                                - rgba32sint
                            - type: string
                              enum:
                                - rgba32float
                            - type: string
                              enum:
                                - rgba8unorm-srgb
                            - type: string
                              enum:
                                - bgra8unorm
                            - type: string
                              enum:
                                - bgra8unorm-srgb
                            - type: string
                              enum:
                                - rgb10a2unorm
                            - type: string
                              enum:
                                - rgb10a2uint
                            - type: string
                              enum:
                                - rg11b10ufloat
                            - type: string
                              enum:
                                - rgb9e5ufloat
                            - type: string
                              enum:
                                - depth16unorm
                            - type: string
                              enum:
                                - depth24plus
                            - type: string
                              enum:
                                - depth32float
                        size:
                          minItems: 1
                          maxItems: 3
                          description: Width, height, and depth or layers.
                          type: array
                          items:
                            description: A number, or an expression such as "ceil(N / WG)".
                            anyOf:
                              - type: number
                              - type: boolean
                              - minLength: 1
                                maxLength: 4096
                                type: string
                        dimension:
                          description: "Default: by the number of sizes, and with three by the source. A 2d texture with three is an array."
                          anyOf:
                            - type: string
                              enum:
                                - 1d
                            - type: string
                              enum:
                                - 2d
                            - type: string
                              enum:
                                - 3d
                        mipLevels:
                          description: Default 1. The data has the largest level first.
                          anyOf:
                            - type: number
                            - type: boolean
                            - minLength: 1
                              maxLength: 4096
                              type: string
                    sampler:
                      description: The fields of WebGPU's GPUSamplerDescriptor, with its defaults.
                      additionalProperties: false
                      type: object
                      properties:
                        addressModeU:
                          anyOf:
                            - type: string
                              enum:
                                - clamp-to-edge
                            - type: string
                              enum:
                                - repeat
                            - type: string
                              enum:
                                - mirror-repeat
                        addressModeV:
                          anyOf:
                            - type: string
                              enum:
                                - clamp-to-edge
                            - type: string
                              enum:
                                - repeat
                            - type: string
                              enum:
                                - mirror-repeat
                        addressModeW:
                          anyOf:
                            - type: string
                              enum:
                                - clamp-to-edge
                            - type: string
                              enum:
                                - repeat
                            - type: string
                              enum:
                                - mirror-repeat
                        magFilter:
                          anyOf:
                            - type: string
                              enum:
                                - nearest
                            - type: string
                              enum:
                                - linear
                        minFilter:
                          anyOf:
                            - type: string
                              enum:
                                - nearest
                            - type: string
                              enum:
                                - linear
                        mipmapFilter:
                          anyOf:
                            - type: string
                              enum:
                                - nearest
                            - type: string
                              enum:
                                - linear
                        lodMinClamp:
                          minimum: 0
                          type: number
                        lodMaxClamp:
                          minimum: 0
                          type: number
                        maxAnisotropy:
                          minimum: 1
                          maximum: 65535
                          type: integer
                        compare:
                          anyOf:
                            - type: string
                              enum:
                                - never
                            - type: string
                              enum:
                                - less
                            - type: string
                              enum:
                                - equal
                            - type: string
                              enum:
                                - less-equal
                            - type: string
                              enum:
                                - greater
                            - type: string
                              enum:
                                - not-equal
                            - type: string
                              enum:
                                - greater-equal
                            - type: string
                              enum:
                                - always
                    fill:
                      minProperties: 1
                      maxProperties: 1
                      description: The contents of a buffer, in exactly one form.
                      additionalProperties: false
                      type: object
                      properties:
                        constant:
                          description: A number, or an expression such as "ceil(N / WG)".
                          anyOf:
                            - type: number
                            - type: boolean
                            - minLength: 1
                              maxLength: 4096
                              type: string
                        random:
                          description: Uniform values.
                          additionalProperties: false
                          type: object
                          properties:
                            min:
                              description: Default 0.
                              type: number
                            max:
                              description: Default 1 for floats, 100 for integers (which reach it).
                              type: number
                            seed:
                              minimum: 0
                              description: "Default: derived from the buffer's name."
                              type: integer
                        expression:
                          description: A number, or an expression such as "ceil(N / WG)".
                          anyOf:
                            - type: number
                            - type: boolean
                            - minLength: 1
                              maxLength: 4096
                              type: string
                        values:
                          type: array
                          items:
                            anyOf:
                              - type: number
                              - type: string
                                enum:
                                  - NaN
                              - type: string
                                enum:
                                  - Infinity
                              - type: string
                                enum:
                                  - -Infinity
                              - type: string
                                enum:
                                  - "-0"
                        base64:
                          description: Little-endian bytes.
                          type: string
                        blob:
                          pattern: ^[0-9a-f]{64}$
                          description: The id from POST /v1/blobs.
                          type: string
                        npy:
                          pattern: ^[0-9a-f]{64}$
                          description: The id of a NumPy .npy file, from POST /v1/blobs.
                          type: string
                        host:
                          description: One of wgtune's own functions, which fills a buffer or checks an output on the host.
                          additionalProperties: false
                          type: object
                          required:
                            - function
                          properties:
                            function:
                              minLength: 1
                              maxLength: 200
                              type: string
                            arguments:
                              maxProperties: 256
                              additionalProperties:
                                description: A number, or an expression such as "ceil(N / WG)".
                                anyOf:
                                  - type: number
                                  - type: boolean
                                  - minLength: 1
                                    maxLength: 4096
                                    type: string
                              type: object
                            timed:
                              description: "In an expect: also time the host, for each case's hostGbPerSecond."
                              type: boolean
                    value:
                      description: "In place of type, length and fill: a struct, vector or scalar of expressions."
                    output:
                      description: The contents after a run are the result, and get checked.
                      type: boolean
                    expect:
                      minProperties: 1
                      maxProperties: 1
                      description: The contents of a buffer, in exactly one form.
                      additionalProperties: false
                      type: object
                      properties:
                        constant:
                          description: A number, or an expression such as "ceil(N / WG)".
                          anyOf:
                            - type: number
                            - type: boolean
                            - minLength: 1
                              maxLength: 4096
                              type: string
                        random:
                          description: Uniform values.
                          additionalProperties: false
                          type: object
                          properties:
                            min:
                              description: Default 0.
                              type: number
                            max:
                              description: Default 1 for floats, 100 for integers (which reach it).
                              type: number
                            seed:
                              minimum: 0
                              description: "Default: derived from the buffer's name."
                              type: integer
                        expression:
                          description: A number, or an expression such as "ceil(N / WG)".
                          anyOf:
                            - type: number
                            - type: boolean
                            - minLength: 1
                              maxLength: 4096
                              type: string
                        values:
                          type: array
                          items:
                            anyOf:
                              - type: number
                              - type: string
                                enum:
                                  - NaN
                              - type: string
                                enum:
                                  - Infinity
                              - type: string
                                enum:
                                  - -Infinity
                              - type: string
                                enum:
                                  - "-0"
                        base64:
                          description: Little-endian bytes.
                          type: string
                        blob:
                          pattern: ^[0-9a-f]{64}$
                          description: The id from POST /v1/blobs.
                          type: string
                        npy:
                          pattern: ^[0-9a-f]{64}$
                          description: The id of a NumPy .npy file, from POST /v1/blobs.
                          type: string
                        host:
                          description: One of wgtune's own functions, which fills a buffer or checks an output on the host.
                          additionalProperties: false
                          type: object
                          required:
                            - function
                          properties:
                            function:
                              minLength: 1
                              maxLength: 200
                              type: string
                            arguments:
                              maxProperties: 256
                              additionalProperties:
                                description: A number, or an expression such as "ceil(N / WG)".
                                anyOf:
                                  - type: number
                                  - type: boolean
                                  - minLength: 1
                                    maxLength: 4096
                                    type: string
                              type: object
                            timed:
                              description: "In an expect: also time the host, for each case's hostGbPerSecond."
                              type: boolean
                    atol:
                      minimum: 0
                      description: For this output, in place of verify's.
                      type: number
                    rtol:
                      minimum: 0
                      description: For this output, in place of verify's.
                      type: number
                    unordered:
                      description: The output's elements may come in any order. They are those of the variable's array.
                      type: boolean
                    scratch:
                      description: Working memory, whose length may depend on parameters.
                      type: boolean
                    levels:
                      description: Makes this many scratch buffers, bound as "name[r]". Their length and fill see level, from 0.
                      anyOf:
                        - type: number
                        - type: boolean
                        - minLength: 1
                          maxLength: 4096
                          type: string
                type: object
              files:
                maxProperties: 1024
                description: "What #include can find: path to text."
                additionalProperties:
                  description: WGSL, whole or as lines.
                  anyOf:
                    - type: string
                    - type: array
                      items:
                        type: string
                type: object
              engines:
                minItems: 1
                maxItems: 64
                type: array
                items:
                  additionalProperties: false
                  type: object
                  required:
                    - name
                  properties:
                    name:
                      minLength: 1
                      maxLength: 200
                      type: string
                    source:
                      description: WGSL, whole or as lines.
                      anyOf:
                        - type: string
                        - type: array
                          items:
                            type: string
                    sourceName:
                      minLength: 1
                      maxLength: 1024
                      description: The source's path, for diagnostics and relative includes.
                      type: string
                    prelude:
                      description: WGSL that is put before the source, and before each dispatch's own.
                      anyOf:
                        - type: string
                        - type: array
                          items:
                            type: string
                    preludeName:
                      minLength: 1
                      maxLength: 1024
                      description: The prelude's path, for diagnostics.
                      type: string
                    derived:
                      maxProperties: 256
                      additionalProperties:
                        description: A number, or an expression such as "ceil(N / WG)".
                        anyOf:
                          - type: number
                          - type: boolean
                          - minLength: 1
                            maxLength: 4096
                            type: string
                      type: object
                    dispatches:
                      minItems: 1
                      maxItems: 4096
                      description: In order; together they are the timed unit.
                      type: array
                      items:
                        additionalProperties: false
                        type: object
                        properties:
                          workgroups:
                            minItems: 1
                            maxItems: 3
                            type: array
                            items:
                              description: A number, or an expression such as "ceil(N / WG)".
                              anyOf:
                                - type: number
                                - type: boolean
                                - minLength: 1
                                  maxLength: 4096
                                  type: string
                          indirect:
                            description: "In place of workgroups: three u32 counts, at an offset in bytes (default 0)."
                            additionalProperties: false
                            type: object
                            required:
                              - buffer
                            properties:
                              buffer:
                                description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                  index of its own.
                                anyOf:
                                  - minLength: 1
                                    maxLength: 200
                                    type: string
                                  - minItems: 1
                                    maxItems: 256
                                    type: array
                                    items:
                                      minLength: 1
                                      maxLength: 200
                                      type: string
                                  - additionalProperties: false
                                    type: object
                                    required:
                                      - of
                                      - index
                                    properties:
                                      of:
                                        minItems: 1
                                        maxItems: 256
                                        type: array
                                        items:
                                          minLength: 1
                                          maxLength: 200
                                          type: string
                                      index:
                                        description: A number, or an expression such as "ceil(N / WG)".
                                        anyOf:
                                          - type: number
                                          - type: boolean
                                          - minLength: 1
                                            maxLength: 4096
                                            type: string
                              offset:
                                description: A number, or an expression such as "ceil(N / WG)".
                                anyOf:
                                  - type: number
                                  - type: boolean
                                  - minLength: 1
                                    maxLength: 4096
                                    type: string
                          entryPoint:
                            minLength: 1
                            maxLength: 200
                            type: string
                          source:
                            description: A shader of its own, in place of the engine's.
                            anyOf:
                              - type: string
                              - type: array
                                items:
                                  type: string
                          sourceName:
                            minLength: 1
                            maxLength: 1024
                            description: The source's path, for diagnostics and relative includes.
                            type: string
                          overrides:
                            maxProperties: 256
                            description: The name of an override to its value, for this dispatch alone.
                            additionalProperties:
                              description: A number, or an expression such as "ceil(N / WG)".
                              anyOf:
                                - type: number
                                - type: boolean
                                - minLength: 1
                                  maxLength: 4096
                                  type: string
                            type: object
                          clear:
                            description: "In place of workgroups: sets a buffer or a range to zeros."
                            anyOf:
                              - minLength: 1
                                maxLength: 200
                                type: string
                              - minItems: 1
                                maxItems: 256
                                type: array
                                items:
                                  minLength: 1
                                  maxLength: 200
                                  type: string
                              - additionalProperties: false
                                type: object
                                required:
                                  - of
                                  - index
                                properties:
                                  of:
                                    minItems: 1
                                    maxItems: 256
                                    type: array
                                    items:
                                      minLength: 1
                                      maxLength: 200
                                      type: string
                                  index:
                                    description: A number, or an expression such as "ceil(N / WG)".
                                    anyOf:
                                      - type: number
                                      - type: boolean
                                      - minLength: 1
                                        maxLength: 4096
                                        type: string
                              - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                additionalProperties: false
                                type: object
                                required:
                                  - buffer
                                properties:
                                  buffer:
                                    description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                      index of its own.
                                    anyOf:
                                      - minLength: 1
                                        maxLength: 200
                                        type: string
                                      - minItems: 1
                                        maxItems: 256
                                        type: array
                                        items:
                                          minLength: 1
                                          maxLength: 200
                                          type: string
                                      - additionalProperties: false
                                        type: object
                                        required:
                                          - of
                                          - index
                                        properties:
                                          of:
                                            minItems: 1
                                            maxItems: 256
                                            type: array
                                            items:
                                              minLength: 1
                                              maxLength: 200
                                              type: string
                                          index:
                                            description: A number, or an expression such as "ceil(N / WG)".
                                            anyOf:
                                              - type: number
                                              - type: boolean
                                              - minLength: 1
                                                maxLength: 4096
                                                type: string
                                  offset:
                                    description: A number, or an expression such as "ceil(N / WG)".
                                    anyOf:
                                      - type: number
                                      - type: boolean
                                      - minLength: 1
                                        maxLength: 4096
                                        type: string
                                  size:
                                    description: A number, or an expression such as "ceil(N / WG)".
                                    anyOf:
                                      - type: number
                                      - type: boolean
                                      - minLength: 1
                                        maxLength: 4096
                                        type: string
                          copy:
                            description: "In place of workgroups: copies a buffer or a range to another buffer."
                            additionalProperties: false
                            type: object
                            required:
                              - from
                              - to
                            properties:
                              from:
                                anyOf:
                                  - minLength: 1
                                    maxLength: 200
                                    type: string
                                  - minItems: 1
                                    maxItems: 256
                                    type: array
                                    items:
                                      minLength: 1
                                      maxLength: 200
                                      type: string
                                  - additionalProperties: false
                                    type: object
                                    required:
                                      - of
                                      - index
                                    properties:
                                      of:
                                        minItems: 1
                                        maxItems: 256
                                        type: array
                                        items:
                                          minLength: 1
                                          maxLength: 200
                                          type: string
                                      index:
                                        description: A number, or an expression such as "ceil(N / WG)".
                                        anyOf:
                                          - type: number
                                          - type: boolean
                                          - minLength: 1
                                            maxLength: 4096
                                            type: string
                                  - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                    additionalProperties: false
                                    type: object
                                    required:
                                      - buffer
                                    properties:
                                      buffer:
                                        description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                          index of its own.
                                        anyOf:
                                          - minLength: 1
                                            maxLength: 200
                                            type: string
                                          - minItems: 1
                                            maxItems: 256
                                            type: array
                                            items:
                                              minLength: 1
                                              maxLength: 200
                                              type: string
                                          - additionalProperties: false
                                            type: object
                                            required:
                                              - of
                                              - index
                                            properties:
                                              of:
                                                minItems: 1
                                                maxItems: 256
                                                type: array
                                                items:
                                                  minLength: 1
                                                  maxLength: 200
                                                  type: string
                                              index:
                                                description: A number, or an expression such as "ceil(N / WG)".
                                                anyOf:
                                                  - type: number
                                                  - type: boolean
                                                  - minLength: 1
                                                    maxLength: 4096
                                                    type: string
                                      offset:
                                        description: A number, or an expression such as "ceil(N / WG)".
                                        anyOf:
                                          - type: number
                                          - type: boolean
                                          - minLength: 1
                                            maxLength: 4096
                                            type: string
                                      size:
                                        description: A number, or an expression such as "ceil(N / WG)".
                                        anyOf:
                                          - type: number
                                          - type: boolean
                                          - minLength: 1
                                            maxLength: 4096
                                            type: string
                              to:
                                anyOf:
                                  - minLength: 1
                                    maxLength: 200
                                    type: string
                                  - minItems: 1
                                    maxItems: 256
                                    type: array
                                    items:
                                      minLength: 1
                                      maxLength: 200
                                      type: string
                                  - additionalProperties: false
                                    type: object
                                    required:
                                      - of
                                      - index
                                    properties:
                                      of:
                                        minItems: 1
                                        maxItems: 256
                                        type: array
                                        items:
                                          minLength: 1
                                          maxLength: 200
                                          type: string
                                      index:
                                        description: A number, or an expression such as "ceil(N / WG)".
                                        anyOf:
                                          - type: number
                                          - type: boolean
                                          - minLength: 1
                                            maxLength: 4096
                                            type: string
                                  - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                    additionalProperties: false
                                    type: object
                                    required:
                                      - buffer
                                    properties:
                                      buffer:
                                        description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                          index of its own.
                                        anyOf:
                                          - minLength: 1
                                            maxLength: 200
                                            type: string
                                          - minItems: 1
                                            maxItems: 256
                                            type: array
                                            items:
                                              minLength: 1
                                              maxLength: 200
                                              type: string
                                          - additionalProperties: false
                                            type: object
                                            required:
                                              - of
                                              - index
                                            properties:
                                              of:
                                                minItems: 1
                                                maxItems: 256
                                                type: array
                                                items:
                                                  minLength: 1
                                                  maxLength: 200
                                                  type: string
                                              index:
                                                description: A number, or an expression such as "ceil(N / WG)".
                                                anyOf:
                                                  - type: number
                                                  - type: boolean
                                                  - minLength: 1
                                                    maxLength: 4096
                                                    type: string
                                      offset:
                                        description: A number, or an expression such as "ceil(N / WG)".
                                        anyOf:
                                          - type: number
                                          - type: boolean
                                          - minLength: 1
                                            maxLength: 4096
                                            type: string
                                      size:
                                        description: A number, or an expression such as "ceil(N / WG)".
                                        anyOf:
                                          - type: number
                                          - type: boolean
                                          - minLength: 1
                                            maxLength: 4096
                                            type: string
                          bind:
                            description: Variable name to buffer.
                            additionalProperties:
                              description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                index of its own. Or a range of a buffer, or a view of a texture.
                              anyOf:
                                - minLength: 1
                                  maxLength: 200
                                  type: string
                                - minItems: 1
                                  maxItems: 256
                                  type: array
                                  items:
                                    minLength: 1
                                    maxLength: 200
                                    type: string
                                - additionalProperties: false
                                  type: object
                                  required:
                                    - of
                                    - index
                                  properties:
                                    of:
                                      minItems: 1
                                      maxItems: 256
                                      type: array
                                      items:
                                        minLength: 1
                                        maxLength: 200
                                        type: string
                                    index:
                                      description: A number, or an expression such as "ceil(N / WG)".
                                      anyOf:
                                        - type: number
                                        - type: boolean
                                        - minLength: 1
                                          maxLength: 4096
                                          type: string
                                - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                  additionalProperties: false
                                  type: object
                                  required:
                                    - buffer
                                  properties:
                                    buffer:
                                      description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                        index of its own.
                                      anyOf:
                                        - minLength: 1
                                          maxLength: 200
                                          type: string
                                        - minItems: 1
                                          maxItems: 256
                                          type: array
                                          items:
                                            minLength: 1
                                            maxLength: 200
                                            type: string
                                        - additionalProperties: false
                                          type: object
                                          required:
                                            - of
                                            - index
                                          properties:
                                            of:
                                              minItems: 1
                                              maxItems: 256
                                              type: array
                                              items:
                                                minLength: 1
                                                maxLength: 200
                                                type: string
                                            index:
                                              description: A number, or an expression such as "ceil(N / WG)".
                                              anyOf:
                                                - type: number
                                                - type: boolean
                                                - minLength: 1
                                                  maxLength: 4096
                                                  type: string
                                    offset:
                                      description: A number, or an expression such as "ceil(N / WG)".
                                      anyOf:
                                        - type: number
                                        - type: boolean
                                        - minLength: 1
                                          maxLength: 4096
                                          type: string
                                    size:
                                      description: A number, or an expression such as "ceil(N / WG)".
                                      anyOf:
                                        - type: number
                                        - type: boolean
                                        - minLength: 1
                                          maxLength: 4096
                                          type: string
                                - description: Some levels and layers of a texture. By default, as many as the variable can take.
                                  additionalProperties: false
                                  type: object
                                  required:
                                    - texture
                                  properties:
                                    texture:
                                      description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                        index of its own.
                                      anyOf:
                                        - minLength: 1
                                          maxLength: 200
                                          type: string
                                        - minItems: 1
                                          maxItems: 256
                                          type: array
                                          items:
                                            minLength: 1
                                            maxLength: 200
                                            type: string
                                        - additionalProperties: false
                                          type: object
                                          required:
                                            - of
                                            - index
                                          properties:
                                            of:
                                              minItems: 1
                                              maxItems: 256
                                              type: array
                                              items:
                                                minLength: 1
                                                maxLength: 200
                                                type: string
                                            index:
                                              description: A number, or an expression such as "ceil(N / WG)".
                                              anyOf:
                                                - type: number
                                                - type: boolean
                                                - minLength: 1
                                                  maxLength: 4096
                                                  type: string
                                    baseMipLevel:
                                      description: A number, or an expression such as "ceil(N / WG)".
                                      anyOf:
                                        - type: number
                                        - type: boolean
                                        - minLength: 1
                                          maxLength: 4096
                                          type: string
                                    mipLevelCount:
                                      description: A number, or an expression such as "ceil(N / WG)".
                                      anyOf:
                                        - type: number
                                        - type: boolean
                                        - minLength: 1
                                          maxLength: 4096
                                          type: string
                                    baseArrayLayer:
                                      description: A number, or an expression such as "ceil(N / WG)".
                                      anyOf:
                                        - type: number
                                        - type: boolean
                                        - minLength: 1
                                          maxLength: 4096
                                          type: string
                                    arrayLayerCount:
                                      description: A number, or an expression such as "ceil(N / WG)".
                                      anyOf:
                                        - type: number
                                        - type: boolean
                                        - minLength: 1
                                          maxLength: 4096
                                          type: string
                            type: object
                          values:
                            description: Variable name to a value of its own, in place of a buffer.
                            additionalProperties: {}
                            type: object
                          repeat:
                            description: How often to launch it. Its other fields see r, from 0.
                            anyOf:
                              - type: number
                              - type: boolean
                              - minLength: 1
                                maxLength: 4096
                                type: string
                          as:
                            minLength: 1
                            maxLength: 200
                            type: string
                            description: Another name for r, which an inner repeat does not hide.
                          setup:
                            description: Run it once before the others, untimed. It may write only scratch.
                            type: boolean
                          dispatches:
                            minItems: 1
                            maxItems: 4096
                            description: Makes this a group. Its repeat, setup, source, overrides, bind and values apply to all of these.
                            type: array
                            items:
                              additionalProperties: false
                              type: object
                              properties:
                                workgroups:
                                  minItems: 1
                                  maxItems: 3
                                  type: array
                                  items:
                                    description: A number, or an expression such as "ceil(N / WG)".
                                    anyOf:
                                      - type: number
                                      - type: boolean
                                      - minLength: 1
                                        maxLength: 4096
                                        type: string
                                indirect:
                                  description: "In place of workgroups: three u32 counts, at an offset in bytes (default 0)."
                                  additionalProperties: false
                                  type: object
                                  required:
                                    - buffer
                                  properties:
                                    buffer:
                                      description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                        index of its own.
                                      anyOf:
                                        - minLength: 1
                                          maxLength: 200
                                          type: string
                                        - minItems: 1
                                          maxItems: 256
                                          type: array
                                          items:
                                            minLength: 1
                                            maxLength: 200
                                            type: string
                                        - additionalProperties: false
                                          type: object
                                          required:
                                            - of
                                            - index
                                          properties:
                                            of:
                                              minItems: 1
                                              maxItems: 256
                                              type: array
                                              items:
                                                minLength: 1
                                                maxLength: 200
                                                type: string
                                            index:
                                              description: A number, or an expression such as "ceil(N / WG)".
                                              anyOf:
                                                - type: number
                                                - type: boolean
                                                - minLength: 1
                                                  maxLength: 4096
                                                  type: string
                                    offset:
                                      description: A number, or an expression such as "ceil(N / WG)".
                                      anyOf:
                                        - type: number
                                        - type: boolean
                                        - minLength: 1
                                          maxLength: 4096
                                          type: string
                                entryPoint:
                                  minLength: 1
                                  maxLength: 200
                                  type: string
                                source:
                                  description: A shader of its own, in place of the engine's.
                                  anyOf:
                                    - type: string
                                    - type: array
                                      items:
                                        type: string
                                sourceName:
                                  minLength: 1
                                  maxLength: 1024
                                  description: The source's path, for diagnostics and relative includes.
                                  type: string
                                overrides:
                                  maxProperties: 256
                                  description: The name of an override to its value, for this dispatch alone.
                                  additionalProperties:
                                    description: A number, or an expression such as "ceil(N / WG)".
                                    anyOf:
                                      - type: number
                                      - type: boolean
                                      - minLength: 1
                                        maxLength: 4096
                                        type: string
                                  type: object
                                clear:
                                  description: "In place of workgroups: sets a buffer or a range to zeros."
                                  anyOf:
                                    - minLength: 1
                                      maxLength: 200
                                      type: string
                                    - minItems: 1
                                      maxItems: 256
                                      type: array
                                      items:
                                        minLength: 1
                                        maxLength: 200
                                        type: string
                                    - additionalProperties: false
                                      type: object
                                      required:
                                        - of
                                        - index
                                      properties:
                                        of:
                                          minItems: 1
                                          maxItems: 256
                                          type: array
                                          items:
                                            minLength: 1
                                            maxLength: 200
                                            type: string
                                        index:
                                          description: A number, or an expression such as "ceil(N / WG)".
                                          anyOf:
                                            - type: number
                                            - type: boolean
                                            - minLength: 1
                                              maxLength: 4096
                                              type: string
                                    - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                      additionalProperties: false
                                      type: object
                                      required:
                                        - buffer
                                      properties:
                                        buffer:
                                          description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                            index of its own.
                                          anyOf:
                                            - minLength: 1
                                              maxLength: 200
                                              type: string
                                            - minItems: 1
                                              maxItems: 256
                                              type: array
                                              items:
                                                minLength: 1
                                                maxLength: 200
                                                type: string
                                            - additionalProperties: false
                                              type: object
                                              required:
                                                - of
                                                - index
                                              properties:
                                                of:
                                                  minItems: 1
                                                  maxItems: 256
                                                  type: array
                                                  items:
                                                    minLength: 1
                                                    maxLength: 200
                                                    type: string
                                                index:
                                                  description: A number, or an expression such as "ceil(N / WG)".
                                                  anyOf:
                                                    - type: number
                                                    - type: boolean
                                                    - minLength: 1
                                                      maxLength: 4096
                                                      type: string
                                        offset:
                                          description: A number, or an expression such as "ceil(N / WG)".
                                          anyOf:
                                            - type: number
                                            - type: boolean
                                            - minLength: 1
                                              maxLength: 4096
                                              type: string
                                        size:
                                          description: A number, or an expression such as "ceil(N / WG)".
                                          anyOf:
                                            - type: number
                                            - type: boolean
                                            - minLength: 1
                                              maxLength: 4096
                                              type: string
                                copy:
                                  description: "In place of workgroups: copies a buffer or a range to another buffer."
                                  additionalProperties: false
                                  type: object
                                  required:
                                    - from
                                    - to
                                  properties:
                                    from:
                                      anyOf:
                                        - minLength: 1
                                          maxLength: 200
                                          type: string
                                        - minItems: 1
                                          maxItems: 256
                                          type: array
                                          items:
                                            minLength: 1
                                            maxLength: 200
                                            type: string
                                        - additionalProperties: false
                                          type: object
                                          required:
                                            - of
                                            - index
                                          properties:
                                            of:
                                              minItems: 1
                                              maxItems: 256
                                              type: array
                                              items:
                                                minLength: 1
                                                maxLength: 200
                                                type: string
                                            index:
                                              description: A number, or an expression such as "ceil(N / WG)".
                                              anyOf:
                                                - type: number
                                                - type: boolean
                                                - minLength: 1
                                                  maxLength: 4096
                                                  type: string
                                        - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                          additionalProperties: false
                                          type: object
                                          required:
                                            - buffer
                                          properties:
                                            buffer:
                                              description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                                index of its own.
                                              anyOf:
                                                - minLength: 1
                                                  maxLength: 200
                                                  type: string
                                                - minItems: 1
                                                  maxItems: 256
                                                  type: array
                                                  items:
                                                    minLength: 1
                                                    maxLength: 200
                                                    type: string
                                                - additionalProperties: false
                                                  type: object
                                                  required:
                                                    - of
                                                    - index
                                                  properties:
                                                    of:
                                                      minItems: 1
                                                      maxItems: 256
                                                      type: array
                                                      items:
                                                        minLength: 1
                                                        maxLength: 200
                                                        type: string
                                                    index:
                                                      description: A number, or an expression such as "ceil(N / WG)".
                                                      anyOf:
                                                        - type: number
                                                        - type: boolean
                                                        - minLength: 1
                                                          maxLength: 4096
                                                          type: string
                                            offset:
                                              description: A number, or an expression such as "ceil(N / WG)".
                                              anyOf:
                                                - type: number
                                                - type: boolean
                                                - minLength: 1
                                                  maxLength: 4096
                                                  type: string
                                            size:
                                              description: A number, or an expression such as "ceil(N / WG)".
                                              anyOf:
                                                - type: number
                                                - type: boolean
                                                - minLength: 1
                                                  maxLength: 4096
                                                  type: string
                                    to:
                                      anyOf:
                                        - minLength: 1
                                          maxLength: 200
                                          type: string
                                        - minItems: 1
                                          maxItems: 256
                                          type: array
                                          items:
                                            minLength: 1
                                            maxLength: 200
                                            type: string
                                        - additionalProperties: false
                                          type: object
                                          required:
                                            - of
                                            - index
                                          properties:
                                            of:
                                              minItems: 1
                                              maxItems: 256
                                              type: array
                                              items:
                                                minLength: 1
                                                maxLength: 200
                                                type: string
                                            index:
                                              description: A number, or an expression such as "ceil(N / WG)".
                                              anyOf:
                                                - type: number
                                                - type: boolean
                                                - minLength: 1
                                                  maxLength: 4096
                                                  type: string
                                        - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                          additionalProperties: false
                                          type: object
                                          required:
                                            - buffer
                                          properties:
                                            buffer:
                                              description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                                index of its own.
                                              anyOf:
                                                - minLength: 1
                                                  maxLength: 200
                                                  type: string
                                                - minItems: 1
                                                  maxItems: 256
                                                  type: array
                                                  items:
                                                    minLength: 1
                                                    maxLength: 200
                                                    type: string
                                                - additionalProperties: false
                                                  type: object
                                                  required:
                                                    - of
                                                    - index
                                                  properties:
                                                    of:
                                                      minItems: 1
                                                      maxItems: 256
                                                      type: array
                                                      items:
                                                        minLength: 1
                                                        maxLength: 200
                                                        type: string
                                                    index:
                                                      description: A number, or an expression such as "ceil(N / WG)".
                                                      anyOf:
                                                        - type: number
                                                        - type: boolean
                                                        - minLength: 1
                                                          maxLength: 4096
                                                          type: string
                                            offset:
                                              description: A number, or an expression such as "ceil(N / WG)".
                                              anyOf:
                                                - type: number
                                                - type: boolean
                                                - minLength: 1
                                                  maxLength: 4096
                                                  type: string
                                            size:
                                              description: A number, or an expression such as "ceil(N / WG)".
                                              anyOf:
                                                - type: number
                                                - type: boolean
                                                - minLength: 1
                                                  maxLength: 4096
                                                  type: string
                                bind:
                                  description: Variable name to buffer.
                                  additionalProperties:
                                    description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                      index of its own. Or a range of a buffer, or a view of a texture.
                                    anyOf:
                                      - minLength: 1
                                        maxLength: 200
                                        type: string
                                      - minItems: 1
                                        maxItems: 256
                                        type: array
                                        items:
                                          minLength: 1
                                          maxLength: 200
                                          type: string
                                      - additionalProperties: false
                                        type: object
                                        required:
                                          - of
                                          - index
                                        properties:
                                          of:
                                            minItems: 1
                                            maxItems: 256
                                            type: array
                                            items:
                                              minLength: 1
                                              maxLength: 200
                                              type: string
                                          index:
                                            description: A number, or an expression such as "ceil(N / WG)".
                                            anyOf:
                                              - type: number
                                              - type: boolean
                                              - minLength: 1
                                                maxLength: 4096
                                                type: string
                                      - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                        additionalProperties: false
                                        type: object
                                        required:
                                          - buffer
                                        properties:
                                          buffer:
                                            description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                              index of its own.
                                            anyOf:
                                              - minLength: 1
                                                maxLength: 200
                                                type: string
                                              - minItems: 1
                                                maxItems: 256
                                                type: array
                                                items:
                                                  minLength: 1
                                                  maxLength: 200
                                                  type: string
                                              - additionalProperties: false
                                                type: object
                                                required:
                                                  - of
                                                  - index
                                                properties:
                                                  of:
                                                    minItems: 1
                                                    maxItems: 256
                                                    type: array
                                                    items:
                                                      minLength: 1
                                                      maxLength: 200
                                                      type: string
                                                  index:
                                                    description: A number, or an expression such as "ceil(N / WG)".
                                                    anyOf:
                                                      - type: number
                                                      - type: boolean
                                                      - minLength: 1
                                                        maxLength: 4096
                                                        type: string
                                          offset:
                                            description: A number, or an expression such as "ceil(N / WG)".
                                            anyOf:
                                              - type: number
                                              - type: boolean
                                              - minLength: 1
                                                maxLength: 4096
                                                type: string
                                          size:
                                            description: A number, or an expression such as "ceil(N / WG)".
                                            anyOf:
                                              - type: number
                                              - type: boolean
                                              - minLength: 1
                                                maxLength: 4096
                                                type: string
                                      - description: Some levels and layers of a texture. By default, as many as the variable can take.
                                        additionalProperties: false
                                        type: object
                                        required:
                                          - texture
                                        properties:
                                          texture:
                                            description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                              index of its own.
                                            anyOf:
                                              - minLength: 1
                                                maxLength: 200
                                                type: string
                                              - minItems: 1
                                                maxItems: 256
                                                type: array
                                                items:
                                                  minLength: 1
                                                  maxLength: 200
                                                  type: string
                                              - additionalProperties: false
                                                type: object
                                                required:
                                                  - of
                                                  - index
                                                properties:
                                                  of:
                                                    minItems: 1
                                                    maxItems: 256
                                                    type: array
                                                    items:
                                                      minLength: 1
                                                      maxLength: 200
                                                      type: string
                                                  index:
                                                    description: A number, or an expression such as "ceil(N / WG)".
                                                    anyOf:
                                                      - type: number
                                                      - type: boolean
                                                      - minLength: 1
                                                        maxLength: 4096
                                                        type: string
                                          baseMipLevel:
                                            description: A number, or an expression such as "ceil(N / WG)".
                                            anyOf:
                                              - type: number
                                              - type: boolean
                                              - minLength: 1
                                                maxLength: 4096
                                                type: string
                                          mipLevelCount:
                                            description: A number, or an expression such as "ceil(N / WG)".
                                            anyOf:
                                              - type: number
                                              - type: boolean
                                              - minLength: 1
                                                maxLength: 4096
                                                type: string
                                          baseArrayLayer:
                                            description: A number, or an expression such as "ceil(N / WG)".
                                            anyOf:
                                              - type: number
                                              - type: boolean
                                              - minLength: 1
                                                maxLength: 4096
                                                type: string
                                          arrayLayerCount:
                                            description: A number, or an expression such as "ceil(N / WG)".
                                            anyOf:
                                              - type: number
                                              - type: boolean
                                              - minLength: 1
                                                maxLength: 4096
                                                type: string
                                  type: object
                                values:
                                  description: Variable name to a value of its own, in place of a buffer.
                                  additionalProperties: {}
                                  type: object
                                repeat:
                                  description: How often to launch it. Its other fields see r, from 0.
                                  anyOf:
                                    - type: number
                                    - type: boolean
                                    - minLength: 1
                                      maxLength: 4096
                                      type: string
                                as:
                                  minLength: 1
                                  maxLength: 200
                                  type: string
                                  description: Another name for r, which an inner repeat does not hide.
                                setup:
                                  description: Run it once before the others, untimed. It may write only scratch.
                                  type: boolean
                                dispatches:
                                  minItems: 1
                                  maxItems: 4096
                                  description: Makes this a group. Its repeat, setup, source, overrides, bind and values apply to all of these.
                                  type: array
                                  items:
                                    additionalProperties: false
                                    type: object
                                    properties:
                                      workgroups:
                                        minItems: 1
                                        maxItems: 3
                                        type: array
                                        items:
                                          description: A number, or an expression such as "ceil(N / WG)".
                                          anyOf:
                                            - type: number
                                            - type: boolean
                                            - minLength: 1
                                              maxLength: 4096
                                              type: string
                                      indirect:
                                        description: "In place of workgroups: three u32 counts, at an offset in bytes (default 0)."
                                        additionalProperties: false
                                        type: object
                                        required:
                                          - buffer
                                        properties:
                                          buffer:
                                            description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                              index of its own.
                                            anyOf:
                                              - minLength: 1
                                                maxLength: 200
                                                type: string
                                              - minItems: 1
                                                maxItems: 256
                                                type: array
                                                items:
                                                  minLength: 1
                                                  maxLength: 200
                                                  type: string
                                              - additionalProperties: false
                                                type: object
                                                required:
                                                  - of
                                                  - index
                                                properties:
                                                  of:
                                                    minItems: 1
                                                    maxItems: 256
                                                    type: array
                                                    items:
                                                      minLength: 1
                                                      maxLength: 200
                                                      type: string
                                                  index:
                                                    description: A number, or an expression such as "ceil(N / WG)".
                                                    anyOf:
                                                      - type: number
                                                      - type: boolean
                                                      - minLength: 1
                                                        maxLength: 4096
                                                        type: string
                                          offset:
                                            description: A number, or an expression such as "ceil(N / WG)".
                                            anyOf:
                                              - type: number
                                              - type: boolean
                                              - minLength: 1
                                                maxLength: 4096
                                                type: string
                                      entryPoint:
                                        minLength: 1
                                        maxLength: 200
                                        type: string
                                      source:
                                        description: A shader of its own, in place of the engine's.
                                        anyOf:
                                          - type: string
                                          - type: array
                                            items:
                                              type: string
                                      sourceName:
                                        minLength: 1
                                        maxLength: 1024
                                        description: The source's path, for diagnostics and relative includes.
                                        type: string
                                      overrides:
                                        maxProperties: 256
                                        description: The name of an override to its value, for this dispatch alone.
                                        additionalProperties:
                                          description: A number, or an expression such as "ceil(N / WG)".
                                          anyOf:
                                            - type: number
                                            - type: boolean
                                            - minLength: 1
                                              maxLength: 4096
                                              type: string
                                        type: object
                                      clear:
                                        description: "In place of workgroups: sets a buffer or a range to zeros."
                                        anyOf:
                                          - minLength: 1
                                            maxLength: 200
                                            type: string
                                          - minItems: 1
                                            maxItems: 256
                                            type: array
                                            items:
                                              minLength: 1
                                              maxLength: 200
                                              type: string
                                          - additionalProperties: false
                                            type: object
                                            required:
                                              - of
                                              - index
                                            properties:
                                              of:
                                                minItems: 1
                                                maxItems: 256
                                                type: array
                                                items:
                                                  minLength: 1
                                                  maxLength: 200
                                                  type: string
                                              index:
                                                description: A number, or an expression such as "ceil(N / WG)".
                                                anyOf:
                                                  - type: number
                                                  - type: boolean
                                                  - minLength: 1
                                                    maxLength: 4096
                                                    type: string
                                          - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                            additionalProperties: false
                                            type: object
                                            required:
                                              - buffer
                                            properties:
                                              buffer:
                                                description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                                  index of its own.
                                                anyOf:
                                                  - minLength: 1
                                                    maxLength: 200
                                                    type: string
                                                  - minItems: 1
                                                    maxItems: 256
                                                    type: array
                                                    items:
                                                      minLength: 1
                                                      maxLength: 200
                                                      type: string
                                                  - additionalProperties: false
                                                    type: object
                                                    required:
                                                      - of
                                                      - index
                                                    properties:
                                                      of:
                                                        minItems: 1
                                                        maxItems: 256
                                                        type: array
                                                        items:
                                                          minLength: 1
                                                          maxLength: 200
                                                          type: string
                                                      index:
                                                        description: A number, or an expression such as "ceil(N / WG)".
                                                        anyOf:
                                                          - type: number
                                                          - type: boolean
                                                          - minLength: 1
                                                            maxLength: 4096
                                                            type: string
                                              offset:
                                                description: A number, or an expression such as "ceil(N / WG)".
                                                anyOf:
                                                  - type: number
                                                  - type: boolean
                                                  - minLength: 1
                                                    maxLength: 4096
                                                    type: string
                                              size:
                                                description: A number, or an expression such as "ceil(N / WG)".
                                                anyOf:
                                                  - type: number
                                                  - type: boolean
                                                  - minLength: 1
                                                    maxLength: 4096
                                                    type: string
                                      copy:
                                        description: "In place of workgroups: copies a buffer or a range to another buffer."
                                        additionalProperties: false
                                        type: object
                                        required:
                                          - from
                                          - to
                                        properties:
                                          from:
                                            anyOf:
                                              - minLength: 1
                                                maxLength: 200
                                                type: string
                                              - minItems: 1
                                                maxItems: 256
                                                type: array
                                                items:
                                                  minLength: 1
                                                  maxLength: 200
                                                  type: string
                                              - additionalProperties: false
                                                type: object
                                                required:
                                                  - of
                                                  - index
                                                properties:
                                                  of:
                                                    minItems: 1
                                                    maxItems: 256
                                                    type: array
                                                    items:
                                                      minLength: 1
                                                      maxLength: 200
                                                      type: string
                                                  index:
                                                    description: A number, or an expression such as "ceil(N / WG)".
                                                    anyOf:
                                                      - type: number
                                                      - type: boolean
                                                      - minLength: 1
                                                        maxLength: 4096
                                                        type: string
                                              - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                                additionalProperties: false
                                                type: object
                                                required:
                                                  - buffer
                                                properties:
                                                  buffer:
                                                    description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                                      index of its own.
                                                    anyOf:
                                                      - minLength: 1
                                                        maxLength: 200
                                                        type: string
                                                      - minItems: 1
                                                        maxItems: 256
                                                        type: array
                                                        items:
                                                          minLength: 1
                                                          maxLength: 200
                                                          type: string
                                                      - additionalProperties: false
                                                        type: object
                                                        required:
                                                          - of
                                                          - index
                                                        properties:
                                                          of:
                                                            minItems: 1
                                                            maxItems: 256
                                                            type: array
                                                            items:
                                                              minLength: 1
                                                              maxLength: 200
                                                              type: string
                                                          index:
                                                            description: A number, or an expression such as "ceil(N / WG)".
                                                            anyOf:
                                                              - type: number
                                                              - type: boolean
                                                              - minLength: 1
                                                                maxLength: 4096
                                                                type: string
                                                  offset:
                                                    description: A number, or an expression such as "ceil(N / WG)".
                                                    anyOf:
                                                      - type: number
                                                      - type: boolean
                                                      - minLength: 1
                                                        maxLength: 4096
                                                        type: string
                                                  size:
                                                    description: A number, or an expression such as "ceil(N / WG)".
                                                    anyOf:
                                                      - type: number
                                                      - type: boolean
                                                      - minLength: 1
                                                        maxLength: 4096
                                                        type: string
                                          to:
                                            anyOf:
                                              - minLength: 1
                                                maxLength: 200
                                                type: string
                                              - minItems: 1
                                                maxItems: 256
                                                type: array
                                                items:
                                                  minLength: 1
                                                  maxLength: 200
                                                  type: string
                                              - additionalProperties: false
                                                type: object
                                                required:
                                                  - of
                                                  - index
                                                properties:
                                                  of:
                                                    minItems: 1
                                                    maxItems: 256
                                                    type: array
                                                    items:
                                                      minLength: 1
                                                      maxLength: 200
                                                      type: string
                                                  index:
                                                    description: A number, or an expression such as "ceil(N / WG)".
                                                    anyOf:
                                                      - type: number
                                                      - type: boolean
                                                      - minLength: 1
                                                        maxLength: 4096
                                                        type: string
                                              - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                                additionalProperties: false
                                                type: object
                                                required:
                                                  - buffer
                                                properties:
                                                  buffer:
                                                    description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                                      index of its own.
                                                    anyOf:
                                                      - minLength: 1
                                                        maxLength: 200
                                                        type: string
                                                      - minItems: 1
                                                        maxItems: 256
                                                        type: array
                                                        items:
                                                          minLength: 1
                                                          maxLength: 200
                                                          type: string
                                                      - additionalProperties: false
                                                        type: object
                                                        required:
                                                          - of
                                                          - index
                                                        properties:
                                                          of:
                                                            minItems: 1
                                                            maxItems: 256
                                                            type: array
                                                            items:
                                                              minLength: 1
                                                              maxLength: 200
                                                              type: string
                                                          index:
                                                            description: A number, or an expression such as "ceil(N / WG)".
                                                            anyOf:
                                                              - type: number
                                                              - type: boolean
                                                              - minLength: 1
                                                                maxLength: 4096
                                                                type: string
                                                  offset:
                                                    description: A number, or an expression such as "ceil(N / WG)".
                                                    anyOf:
                                                      - type: number
                                                      - type: boolean
                                                      - minLength: 1
                                                        maxLength: 4096
                                                        type: string
                                                  size:
                                                    description: A number, or an expression such as "ceil(N / WG)".
                                                    anyOf:
                                                      - type: number
                                                      - type: boolean
                                                      - minLength: 1
                                                        maxLength: 4096
                                                        type: string
                                      bind:
                                        description: Variable name to buffer.
                                        additionalProperties:
                                          description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                            index of its own. Or a range of a buffer, or a view of a texture.
                                          anyOf:
                                            - minLength: 1
                                              maxLength: 200
                                              type: string
                                            - minItems: 1
                                              maxItems: 256
                                              type: array
                                              items:
                                                minLength: 1
                                                maxLength: 200
                                                type: string
                                            - additionalProperties: false
                                              type: object
                                              required:
                                                - of
                                                - index
                                              properties:
                                                of:
                                                  minItems: 1
                                                  maxItems: 256
                                                  type: array
                                                  items:
                                                    minLength: 1
                                                    maxLength: 200
                                                    type: string
                                                index:
                                                  description: A number, or an expression such as "ceil(N / WG)".
                                                  anyOf:
                                                    - type: number
                                                    - type: boolean
                                                    - minLength: 1
                                                      maxLength: 4096
                                                      type: string
                                            - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                              additionalProperties: false
                                              type: object
                                              required:
                                                - buffer
                                              properties:
                                                buffer:
                                                  description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                                    index of its own.
                                                  anyOf:
                                                    - minLength: 1
                                                      maxLength: 200
                                                      type: string
                                                    - minItems: 1
                                                      maxItems: 256
                                                      type: array
                                                      items:
                                                        minLength: 1
                                                        maxLength: 200
                                                        type: string
                                                    - additionalProperties: false
                                                      type: object
                                                      required:
                                                        - of
                                                        - index
                                                      properties:
                                                        of:
                                                          minItems: 1
                                                          maxItems: 256
                                                          type: array
                                                          items:
                                                            minLength: 1
                                                            maxLength: 200
                                                            type: string
                                                        index:
                                                          description: A number, or an expression such as "ceil(N / WG)".
                                                          anyOf:
                                                            - type: number
                                                            - type: boolean
                                                            - minLength: 1
                                                              maxLength: 4096
                                                              type: string
                                                offset:
                                                  description: A number, or an expression such as "ceil(N / WG)".
                                                  anyOf:
                                                    - type: number
                                                    - type: boolean
                                                    - minLength: 1
                                                      maxLength: 4096
                                                      type: string
                                                size:
                                                  description: A number, or an expression such as "ceil(N / WG)".
                                                  anyOf:
                                                    - type: number
                                                    - type: boolean
                                                    - minLength: 1
                                                      maxLength: 4096
                                                      type: string
                                            - description: Some levels and layers of a texture. By default, as many as the variable can take.
                                              additionalProperties: false
                                              type: object
                                              required:
                                                - texture
                                              properties:
                                                texture:
                                                  description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                                    index of its own.
                                                  anyOf:
                                                    - minLength: 1
                                                      maxLength: 200
                                                      type: string
                                                    - minItems: 1
                                                      maxItems: 256
                                                      type: array
                                                      items:
                                                        minLength: 1
                                                        maxLength: 200
                                                        type: string
                                                    - additionalProperties: false
                                                      type: object
                                                      required:
                                                        - of
                                                        - index
                                                      properties:
                                                        of:
                                                          minItems: 1
                                                          maxItems: 256
                                                          type: array
                                                          items:
                                                            minLength: 1
                                                            maxLength: 200
                                                            type: string
                                                        index:
                                                          description: A number, or an expression such as "ceil(N / WG)".
                                                          anyOf:
                                                            - type: number
                                                            - type: boolean
                                                            - minLength: 1
                                                              maxLength: 4096
                                                              type: string
                                                baseMipLevel:
                                                  description: A number, or an expression such as "ceil(N / WG)".
                                                  anyOf:
                                                    - type: number
                                                    - type: boolean
                                                    - minLength: 1
                                                      maxLength: 4096
                                                      type: string
                                                mipLevelCount:
                                                  description: A number, or an expression such as "ceil(N / WG)".
                                                  anyOf:
                                                    - type: number
                                                    - type: boolean
                                                    - minLength: 1
                                                      maxLength: 4096
                                                      type: string
                                                baseArrayLayer:
                                                  description: A number, or an expression such as "ceil(N / WG)".
                                                  anyOf:
                                                    - type: number
                                                    - type: boolean
                                                    - minLength: 1
                                                      maxLength: 4096
                                                      type: string
                                                arrayLayerCount:
                                                  description: A number, or an expression such as "ceil(N / WG)".
                                                  anyOf:
                                                    - type: number
                                                    - type: boolean
                                                    - minLength: 1
                                                      maxLength: 4096
                                                      type: string
                                        type: object
                                      values:
                                        description: Variable name to a value of its own, in place of a buffer.
                                        additionalProperties: {}
                                        type: object
                                      repeat:
                                        description: How often to launch it. Its other fields see r, from 0.
                                        anyOf:
                                          - type: number
                                          - type: boolean
                                          - minLength: 1
                                            maxLength: 4096
                                            type: string
                                      as:
                                        minLength: 1
                                        maxLength: 200
                                        type: string
                                        description: Another name for r, which an inner repeat does not hide.
                                      setup:
                                        description: Run it once before the others, untimed. It may write only scratch.
                                        type: boolean
                    variants:
                      minItems: 1
                      maxItems: 4096
                      description: "In place of source: one source for each config."
                      type: array
                      items:
                        additionalProperties: false
                        type: object
                        required:
                          - config
                          - source
                        properties:
                          config:
                            maxProperties: 64
                            additionalProperties:
                              anyOf:
                                - type: number
                                - type: boolean
                                - maxLength: 1048576
                                  type: string
                            type: object
                          source:
                            description: WGSL, whole or as lines.
                            anyOf:
                              - type: string
                              - type: array
                                items:
                                  type: string
                          sourceName:
                            minLength: 1
                            maxLength: 1024
                            description: The source's path, for diagnostics and relative includes.
                            type: string
                          dispatches:
                            minItems: 1
                            maxItems: 4096
                            description: In order; together they are the timed unit.
                            type: array
                            items:
                              additionalProperties: false
                              type: object
                              properties:
                                workgroups:
                                  minItems: 1
                                  maxItems: 3
                                  type: array
                                  items:
                                    description: A number, or an expression such as "ceil(N / WG)".
                                    anyOf:
                                      - type: number
                                      - type: boolean
                                      - minLength: 1
                                        maxLength: 4096
                                        type: string
                                indirect:
                                  description: "In place of workgroups: three u32 counts, at an offset in bytes (default 0)."
                                  additionalProperties: false
                                  type: object
                                  required:
                                    - buffer
                                  properties:
                                    buffer:
                                      description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                        index of its own.
                                      anyOf:
                                        - minLength: 1
                                          maxLength: 200
                                          type: string
                                        - minItems: 1
                                          maxItems: 256
                                          type: array
                                          items:
                                            minLength: 1
                                            maxLength: 200
                                            type: string
                                        - additionalProperties: false
                                          type: object
                                          required:
                                            - of
                                            - index
                                          properties:
                                            of:
                                              minItems: 1
                                              maxItems: 256
                                              type: array
                                              items:
                                                minLength: 1
                                                maxLength: 200
                                                type: string
                                            index:
                                              description: A number, or an expression such as "ceil(N / WG)".
                                              anyOf:
                                                - type: number
                                                - type: boolean
                                                - minLength: 1
                                                  maxLength: 4096
                                                  type: string
                                    offset:
                                      description: A number, or an expression such as "ceil(N / WG)".
                                      anyOf:
                                        - type: number
                                        - type: boolean
                                        - minLength: 1
                                          maxLength: 4096
                                          type: string
                                entryPoint:
                                  minLength: 1
                                  maxLength: 200
                                  type: string
                                source:
                                  description: A shader of its own, in place of the engine's.
                                  anyOf:
                                    - type: string
                                    - type: array
                                      items:
                                        type: string
                                sourceName:
                                  minLength: 1
                                  maxLength: 1024
                                  description: The source's path, for diagnostics and relative includes.
                                  type: string
                                overrides:
                                  maxProperties: 256
                                  description: The name of an override to its value, for this dispatch alone.
                                  additionalProperties:
                                    description: A number, or an expression such as "ceil(N / WG)".
                                    anyOf:
                                      - type: number
                                      - type: boolean
                                      - minLength: 1
                                        maxLength: 4096
                                        type: string
                                  type: object
                                clear:
                                  description: "In place of workgroups: sets a buffer or a range to zeros."
                                  anyOf:
                                    - minLength: 1
                                      maxLength: 200
                                      type: string
                                    - minItems: 1
                                      maxItems: 256
                                      type: array
                                      items:
                                        minLength: 1
                                        maxLength: 200
                                        type: string
                                    - additionalProperties: false
                                      type: object
                                      required:
                                        - of
                                        - index
                                      properties:
                                        of:
                                          minItems: 1
                                          maxItems: 256
                                          type: array
                                          items:
                                            minLength: 1
                                            maxLength: 200
                                            type: string
                                        index:
                                          description: A number, or an expression such as "ceil(N / WG)".
                                          anyOf:
                                            - type: number
                                            - type: boolean
                                            - minLength: 1
                                              maxLength: 4096
                                              type: string
                                    - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                      additionalProperties: false
                                      type: object
                                      required:
                                        - buffer
                                      properties:
                                        buffer:
                                          description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                            index of its own.
                                          anyOf:
                                            - minLength: 1
                                              maxLength: 200
                                              type: string
                                            - minItems: 1
                                              maxItems: 256
                                              type: array
                                              items:
                                                minLength: 1
                                                maxLength: 200
                                                type: string
                                            - additionalProperties: false
                                              type: object
                                              required:
                                                - of
                                                - index
                                              properties:
                                                of:
                                                  minItems: 1
                                                  maxItems: 256
                                                  type: array
                                                  items:
                                                    minLength: 1
                                                    maxLength: 200
                                                    type: string
                                                index:
                                                  description: A number, or an expression such as "ceil(N / WG)".
                                                  anyOf:
                                                    - type: number
                                                    - type: boolean
                                                    - minLength: 1
                                                      maxLength: 4096
                                                      type: string
                                        offset:
                                          description: A number, or an expression such as "ceil(N / WG)".
                                          anyOf:
                                            - type: number
                                            - type: boolean
                                            - minLength: 1
                                              maxLength: 4096
                                              type: string
                                        size:
                                          description: A number, or an expression such as "ceil(N / WG)".
                                          anyOf:
                                            - type: number
                                            - type: boolean
                                            - minLength: 1
                                              maxLength: 4096
                                              type: string
                                copy:
                                  description: "In place of workgroups: copies a buffer or a range to another buffer."
                                  additionalProperties: false
                                  type: object
                                  required:
                                    - from
                                    - to
                                  properties:
                                    from:
                                      anyOf:
                                        - minLength: 1
                                          maxLength: 200
                                          type: string
                                        - minItems: 1
                                          maxItems: 256
                                          type: array
                                          items:
                                            minLength: 1
                                            maxLength: 200
                                            type: string
                                        - additionalProperties: false
                                          type: object
                                          required:
                                            - of
                                            - index
                                          properties:
                                            of:
                                              minItems: 1
                                              maxItems: 256
                                              type: array
                                              items:
                                                minLength: 1
                                                maxLength: 200
                                                type: string
                                            index:
                                              description: A number, or an expression such as "ceil(N / WG)".
                                              anyOf:
                                                - type: number
                                                - type: boolean
                                                - minLength: 1
                                                  maxLength: 4096
                                                  type: string
                                        - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                          additionalProperties: false
                                          type: object
                                          required:
                                            - buffer
                                          properties:
                                            buffer:
                                              description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                                index of its own.
                                              anyOf:
                                                - minLength: 1
                                                  maxLength: 200
                                                  type: string
                                                - minItems: 1
                                                  maxItems: 256
                                                  type: array
                                                  items:
                                                    minLength: 1
                                                    maxLength: 200
                                                    type: string
                                                - additionalProperties: false
                                                  type: object
                                                  required:
                                                    - of
                                                    - index
                                                  properties:
                                                    of:
                                                      minItems: 1
                                                      maxItems: 256
                                                      type: array
                                                      items:
                                                        minLength: 1
                                                        maxLength: 200
                                                        type: string
                                                    index:
                                                      description: A number, or an expression such as "ceil(N / WG)".
                                                      anyOf:
                                                        - type: number
                                                        - type: boolean
                                                        - minLength: 1
                                                          maxLength: 4096
                                                          type: string
                                            offset:
                                              description: A number, or an expression such as "ceil(N / WG)".
                                              anyOf:
                                                - type: number
                                                - type: boolean
                                                - minLength: 1
                                                  maxLength: 4096
                                                  type: string
                                            size:
                                              description: A number, or an expression such as "ceil(N / WG)".
                                              anyOf:
                                                - type: number
                                                - type: boolean
                                                - minLength: 1
                                                  maxLength: 4096
                                                  type: string
                                    to:
                                      anyOf:
                                        - minLength: 1
                                          maxLength: 200
                                          type: string
                                        - minItems: 1
                                          maxItems: 256
                                          type: array
                                          items:
                                            minLength: 1
                                            maxLength: 200
                                            type: string
                                        - additionalProperties: false
                                          type: object
                                          required:
                                            - of
                                            - index
                                          properties:
                                            of:
                                              minItems: 1
                                              maxItems: 256
                                              type: array
                                              items:
                                                minLength: 1
                                                maxLength: 200
                                                type: string
                                            index:
                                              description: A number, or an expression such as "ceil(N / WG)".
                                              anyOf:
                                                - type: number
                                                - type: boolean
                                                - minLength: 1
                                                  maxLength: 4096
                                                  type: string
                                        - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                          additionalProperties: false
                                          type: object
                                          required:
                                            - buffer
                                          properties:
                                            buffer:
                                              description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                                index of its own.
                                              anyOf:
                                                - minLength: 1
                                                  maxLength: 200
                                                  type: string
                                                - minItems: 1
                                                  maxItems: 256
                                                  type: array
                                                  items:
                                                    minLength: 1
                                                    maxLength: 200
                                                    type: string
                                                - additionalProperties: false
                                                  type: object
                                                  required:
                                                    - of
                                                    - index
                                                  properties:
                                                    of:
                                                      minItems: 1
                                                      maxItems: 256
                                                      type: array
                                                      items:
                                                        minLength: 1
                                                        maxLength: 200
                                                        type: string
                                                    index:
                                                      description: A number, or an expression such as "ceil(N / WG)".
                                                      anyOf:
                                                        - type: number
                                                        - type: boolean
                                                        - minLength: 1
                                                          maxLength: 4096
                                                          type: string
                                            offset:
                                              description: A number, or an expression such as "ceil(N / WG)".
                                              anyOf:
                                                - type: number
                                                - type: boolean
                                                - minLength: 1
                                                  maxLength: 4096
                                                  type: string
                                            size:
                                              description: A number, or an expression such as "ceil(N / WG)".
                                              anyOf:
                                                - type: number
                                                - type: boolean
                                                - minLength: 1
                                                  maxLength: 4096
                                                  type: string
                                bind:
                                  description: Variable name to buffer.
                                  additionalProperties:
                                    description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                      index of its own. Or a range of a buffer, or a view of a texture.
                                    anyOf:
                                      - minLength: 1
                                        maxLength: 200
                                        type: string
                                      - minItems: 1
                                        maxItems: 256
                                        type: array
                                        items:
                                          minLength: 1
                                          maxLength: 200
                                          type: string
                                      - additionalProperties: false
                                        type: object
                                        required:
                                          - of
                                          - index
                                        properties:
                                          of:
                                            minItems: 1
                                            maxItems: 256
                                            type: array
                                            items:
                                              minLength: 1
                                              maxLength: 200
                                              type: string
                                          index:
                                            description: A number, or an expression such as "ceil(N / WG)".
                                            anyOf:
                                              - type: number
                                              - type: boolean
                                              - minLength: 1
                                                maxLength: 4096
                                                type: string
                                      - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                        additionalProperties: false
                                        type: object
                                        required:
                                          - buffer
                                        properties:
                                          buffer:
                                            description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                              index of its own.
                                            anyOf:
                                              - minLength: 1
                                                maxLength: 200
                                                type: string
                                              - minItems: 1
                                                maxItems: 256
                                                type: array
                                                items:
                                                  minLength: 1
                                                  maxLength: 200
                                                  type: string
                                              - additionalProperties: false
                                                type: object
                                                required:
                                                  - of
                                                  - index
                                                properties:
                                                  of:
                                                    minItems: 1
                                                    maxItems: 256
                                                    type: array
                                                    items:
                                                      minLength: 1
                                                      maxLength: 200
                                                      type: string
                                                  index:
                                                    description: A number, or an expression such as "ceil(N / WG)".
                                                    anyOf:
                                                      - type: number
                                                      - type: boolean
                                                      - minLength: 1
                                                        maxLength: 4096
                                                        type: string
                                          offset:
                                            description: A number, or an expression such as "ceil(N / WG)".
                                            anyOf:
                                              - type: number
                                              - type: boolean
                                              - minLength: 1
                                                maxLength: 4096
                                                type: string
                                          size:
                                            description: A number, or an expression such as "ceil(N / WG)".
                                            anyOf:
                                              - type: number
                                              - type: boolean
                                              - minLength: 1
                                                maxLength: 4096
                                                type: string
                                      - description: Some levels and layers of a texture. By default, as many as the variable can take.
                                        additionalProperties: false
                                        type: object
                                        required:
                                          - texture
                                        properties:
                                          texture:
                                            description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                              index of its own.
                                            anyOf:
                                              - minLength: 1
                                                maxLength: 200
                                                type: string
                                              - minItems: 1
                                                maxItems: 256
                                                type: array
                                                items:
                                                  minLength: 1
                                                  maxLength: 200
                                                  type: string
                                              - additionalProperties: false
                                                type: object
                                                required:
                                                  - of
                                                  - index
                                                properties:
                                                  of:
                                                    minItems: 1
                                                    maxItems: 256
                                                    type: array
                                                    items:
                                                      minLength: 1
                                                      maxLength: 200
                                                      type: string
                                                  index:
                                                    description: A number, or an expression such as "ceil(N / WG)".
                                                    anyOf:
                                                      - type: number
                                                      - type: boolean
                                                      - minLength: 1
                                                        maxLength: 4096
                                                        type: string
                                          baseMipLevel:
                                            description: A number, or an expression such as "ceil(N / WG)".
                                            anyOf:
                                              - type: number
                                              - type: boolean
                                              - minLength: 1
                                                maxLength: 4096
                                                type: string
                                          mipLevelCount:
                                            description: A number, or an expression such as "ceil(N / WG)".
                                            anyOf:
                                              - type: number
                                              - type: boolean
                                              - minLength: 1
                                                maxLength: 4096
                                                type: string
                                          baseArrayLayer:
                                            description: A number, or an expression such as "ceil(N / WG)".
                                            anyOf:
                                              - type: number
                                              - type: boolean
                                              - minLength: 1
                                                maxLength: 4096
                                                type: string
                                          arrayLayerCount:
                                            description: A number, or an expression such as "ceil(N / WG)".
                                            anyOf:
                                              - type: number
                                              - type: boolean
                                              - minLength: 1
                                                maxLength: 4096
                                                type: string
                                  type: object
                                values:
                                  description: Variable name to a value of its own, in place of a buffer.
                                  additionalProperties: {}
                                  type: object
                                repeat:
                                  description: How often to launch it. Its other fields see r, from 0.
                                  anyOf:
                                    - type: number
                                    - type: boolean
                                    - minLength: 1
                                      maxLength: 4096
                                      type: string
                                as:
                                  minLength: 1
                                  maxLength: 200
                                  type: string
                                  description: Another name for r, which an inner repeat does not hide.
                                setup:
                                  description: Run it once before the others, untimed. It may write only scratch.
                                  type: boolean
                                dispatches:
                                  minItems: 1
                                  maxItems: 4096
                                  description: Makes this a group. Its repeat, setup, source, overrides, bind and values apply to all of these.
                                  type: array
                                  items:
                                    additionalProperties: false
                                    type: object
                                    properties:
                                      workgroups:
                                        minItems: 1
                                        maxItems: 3
                                        type: array
                                        items:
                                          description: A number, or an expression such as "ceil(N / WG)".
                                          anyOf:
                                            - type: number
                                            - type: boolean
                                            - minLength: 1
                                              maxLength: 4096
                                              type: string
                                      indirect:
                                        description: "In place of workgroups: three u32 counts, at an offset in bytes (default 0)."
                                        additionalProperties: false
                                        type: object
                                        required:
                                          - buffer
                                        properties:
                                          buffer:
                                            description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                              index of its own.
                                            anyOf:
                                              - minLength: 1
                                                maxLength: 200
                                                type: string
                                              - minItems: 1
                                                maxItems: 256
                                                type: array
                                                items:
                                                  minLength: 1
                                                  maxLength: 200
                                                  type: string
                                              - additionalProperties: false
                                                type: object
                                                required:
                                                  - of
                                                  - index
                                                properties:
                                                  of:
                                                    minItems: 1
                                                    maxItems: 256
                                                    type: array
                                                    items:
                                                      minLength: 1
                                                      maxLength: 200
                                                      type: string
                                                  index:
                                                    description: A number, or an expression such as "ceil(N / WG)".
                                                    anyOf:
                                                      - type: number
                                                      - type: boolean
                                                      - minLength: 1
                                                        maxLength: 4096
                                                        type: string
                                          offset:
                                            description: A number, or an expression such as "ceil(N / WG)".
                                            anyOf:
                                              - type: number
                                              - type: boolean
                                              - minLength: 1
                                                maxLength: 4096
                                                type: string
                                      entryPoint:
                                        minLength: 1
                                        maxLength: 200
                                        type: string
                                      source:
                                        description: A shader of its own, in place of the engine's.
                                        anyOf:
                                          - type: string
                                          - type: array
                                            items:
                                              type: string
                                      sourceName:
                                        minLength: 1
                                        maxLength: 1024
                                        description: The source's path, for diagnostics and relative includes.
                                        type: string
                                      overrides:
                                        maxProperties: 256
                                        description: The name of an override to its value, for this dispatch alone.
                                        additionalProperties:
                                          description: A number, or an expression such as "ceil(N / WG)".
                                          anyOf:
                                            - type: number
                                            - type: boolean
                                            - minLength: 1
                                              maxLength: 4096
                                              type: string
                                        type: object
                                      clear:
                                        description: "In place of workgroups: sets a buffer or a range to zeros."
                                        anyOf:
                                          - minLength: 1
                                            maxLength: 200
                                            type: string
                                          - minItems: 1
                                            maxItems: 256
                                            type: array
                                            items:
                                              minLength: 1
                                              maxLength: 200
                                              type: string
                                          - additionalProperties: false
                                            type: object
                                            required:
                                              - of
                                              - index
                                            properties:
                                              of:
                                                minItems: 1
                                                maxItems: 256
                                                type: array
                                                items:
                                                  minLength: 1
                                                  maxLength: 200
                                                  type: string
                                              index:
                                                description: A number, or an expression such as "ceil(N / WG)".
                                                anyOf:
                                                  - type: number
                                                  - type: boolean
                                                  - minLength: 1
                                                    maxLength: 4096
                                                    type: string
                                          - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                            additionalProperties: false
                                            type: object
                                            required:
                                              - buffer
                                            properties:
                                              buffer:
                                                description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                                  index of its own.
                                                anyOf:
                                                  - minLength: 1
                                                    maxLength: 200
                                                    type: string
                                                  - minItems: 1
                                                    maxItems: 256
                                                    type: array
                                                    items:
                                                      minLength: 1
                                                      maxLength: 200
                                                      type: string
                                                  - additionalProperties: false
                                                    type: object
                                                    required:
                                                      - of
                                                      - index
                                                    properties:
                                                      of:
                                                        minItems: 1
                                                        maxItems: 256
                                                        type: array
                                                        items:
                                                          minLength: 1
                                                          maxLength: 200
                                                          type: string
                                                      index:
                                                        description: A number, or an expression such as "ceil(N / WG)".
                                                        anyOf:
                                                          - type: number
                                                          - type: boolean
                                                          - minLength: 1
                                                            maxLength: 4096
                                                            type: string
                                              offset:
                                                description: A number, or an expression such as "ceil(N / WG)".
                                                anyOf:
                                                  - type: number
                                                  - type: boolean
                                                  - minLength: 1
                                                    maxLength: 4096
                                                    type: string
                                              size:
                                                description: A number, or an expression such as "ceil(N / WG)".
                                                anyOf:
                                                  - type: number
                                                  - type: boolean
                                                  - minLength: 1
                                                    maxLength: 4096
                                                    type: string
                                      copy:
                                        description: "In place of workgroups: copies a buffer or a range to another buffer."
                                        additionalProperties: false
                                        type: object
                                        required:
                                          - from
                                          - to
                                        properties:
                                          from:
                                            anyOf:
                                              - minLength: 1
                                                maxLength: 200
                                                type: string
                                              - minItems: 1
                                                maxItems: 256
                                                type: array
                                                items:
                                                  minLength: 1
                                                  maxLength: 200
                                                  type: string
                                              - additionalProperties: false
                                                type: object
                                                required:
                                                  - of
                                                  - index
                                                properties:
                                                  of:
                                                    minItems: 1
                                                    maxItems: 256
                                                    type: array
                                                    items:
                                                      minLength: 1
                                                      maxLength: 200
                                                      type: string
                                                  index:
                                                    description: A number, or an expression such as "ceil(N / WG)".
                                                    anyOf:
                                                      - type: number
                                                      - type: boolean
                                                      - minLength: 1
                                                        maxLength: 4096
                                                        type: string
                                              - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                                additionalProperties: false
                                                type: object
                                                required:
                                                  - buffer
                                                properties:
                                                  buffer:
                                                    description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                                      index of its own.
                                                    anyOf:
                                                      - minLength: 1
                                                        maxLength: 200
                                                        type: string
                                                      - minItems: 1
                                                        maxItems: 256
                                                        type: array
                                                        items:
                                                          minLength: 1
                                                          maxLength: 200
                                                          type: string
                                                      - additionalProperties: false
                                                        type: object
                                                        required:
                                                          - of
                                                          - index
                                                        properties:
                                                          of:
                                                            minItems: 1
                                                            maxItems: 256
                                                            type: array
                                                            items:
                                                              minLength: 1
                                                              maxLength: 200
                                                              type: string
                                                          index:
                                                            description: A number, or an expression such as "ceil(N / WG)".
                                                            anyOf:
                                                              - type: number
                                                              - type: boolean
                                                              - minLength: 1
                                                                maxLength: 4096
                                                                type: string
                                                  offset:
                                                    description: A number, or an expression such as "ceil(N / WG)".
                                                    anyOf:
                                                      - type: number
                                                      - type: boolean
                                                      - minLength: 1
                                                        maxLength: 4096
                                                        type: string
                                                  size:
                                                    description: A number, or an expression such as "ceil(N / WG)".
                                                    anyOf:
                                                      - type: number
                                                      - type: boolean
                                                      - minLength: 1
                                                        maxLength: 4096
                                                        type: string
                                          to:
                                            anyOf:
                                              - minLength: 1
                                                maxLength: 200
                                                type: string
                                              - minItems: 1
                                                maxItems: 256
                                                type: array
                                                items:
                                                  minLength: 1
                                                  maxLength: 200
                                                  type: string
                                              - additionalProperties: false
                                                type: object
                                                required:
                                                  - of
                                                  - index
                                                properties:
                                                  of:
                                                    minItems: 1
                                                    maxItems: 256
                                                    type: array
                                                    items:
                                                      minLength: 1
                                                      maxLength: 200
                                                      type: string
                                                  index:
                                                    description: A number, or an expression such as "ceil(N / WG)".
                                                    anyOf:
                                                      - type: number
                                                      - type: boolean
                                                      - minLength: 1
                                                        maxLength: 4096
                                                        type: string
                                              - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                                additionalProperties: false
                                                type: object
                                                required:
                                                  - buffer
                                                properties:
                                                  buffer:
                                                    description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                                      index of its own.
                                                    anyOf:
                                                      - minLength: 1
                                                        maxLength: 200
                                                        type: string
                                                      - minItems: 1
                                                        maxItems: 256
                                                        type: array
                                                        items:
                                                          minLength: 1
                                                          maxLength: 200
                                                          type: string
                                                      - additionalProperties: false
                                                        type: object
                                                        required:
                                                          - of
                                                          - index
                                                        properties:
                                                          of:
                                                            minItems: 1
                                                            maxItems: 256
                                                            type: array
                                                            items:
                                                              minLength: 1
                                                              maxLength: 200
                                                              type: string
                                                          index:
                                                            description: A number, or an expression such as "ceil(N / WG)".
                                                            anyOf:
                                                              - type: number
                                                              - type: boolean
                                                              - minLength: 1
                                                                maxLength: 4096
                                                                type: string
                                                  offset:
                                                    description: A number, or an expression such as "ceil(N / WG)".
                                                    anyOf:
                                                      - type: number
                                                      - type: boolean
                                                      - minLength: 1
                                                        maxLength: 4096
                                                        type: string
                                                  size:
                                                    description: A number, or an expression such as "ceil(N / WG)".
                                                    anyOf:
                                                      - type: number
                                                      - type: boolean
                                                      - minLength: 1
                                                        maxLength: 4096
                                                        type: string
                                      bind:
                                        description: Variable name to buffer.
                                        additionalProperties:
                                          description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                            index of its own. Or a range of a buffer, or a view of a texture.
                                          anyOf:
                                            - minLength: 1
                                              maxLength: 200
                                              type: string
                                            - minItems: 1
                                              maxItems: 256
                                              type: array
                                              items:
                                                minLength: 1
                                                maxLength: 200
                                                type: string
                                            - additionalProperties: false
                                              type: object
                                              required:
                                                - of
                                                - index
                                              properties:
                                                of:
                                                  minItems: 1
                                                  maxItems: 256
                                                  type: array
                                                  items:
                                                    minLength: 1
                                                    maxLength: 200
                                                    type: string
                                                index:
                                                  description: A number, or an expression such as "ceil(N / WG)".
                                                  anyOf:
                                                    - type: number
                                                    - type: boolean
                                                    - minLength: 1
                                                      maxLength: 4096
                                                      type: string
                                            - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                              additionalProperties: false
                                              type: object
                                              required:
                                                - buffer
                                              properties:
                                                buffer:
                                                  description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                                    index of its own.
                                                  anyOf:
                                                    - minLength: 1
                                                      maxLength: 200
                                                      type: string
                                                    - minItems: 1
                                                      maxItems: 256
                                                      type: array
                                                      items:
                                                        minLength: 1
                                                        maxLength: 200
                                                        type: string
                                                    - additionalProperties: false
                                                      type: object
                                                      required:
                                                        - of
                                                        - index
                                                      properties:
                                                        of:
                                                          minItems: 1
                                                          maxItems: 256
                                                          type: array
                                                          items:
                                                            minLength: 1
                                                            maxLength: 200
                                                            type: string
                                                        index:
                                                          description: A number, or an expression such as "ceil(N / WG)".
                                                          anyOf:
                                                            - type: number
                                                            - type: boolean
                                                            - minLength: 1
                                                              maxLength: 4096
                                                              type: string
                                                offset:
                                                  description: A number, or an expression such as "ceil(N / WG)".
                                                  anyOf:
                                                    - type: number
                                                    - type: boolean
                                                    - minLength: 1
                                                      maxLength: 4096
                                                      type: string
                                                size:
                                                  description: A number, or an expression such as "ceil(N / WG)".
                                                  anyOf:
                                                    - type: number
                                                    - type: boolean
                                                    - minLength: 1
                                                      maxLength: 4096
                                                      type: string
                                            - description: Some levels and layers of a texture. By default, as many as the variable can take.
                                              additionalProperties: false
                                              type: object
                                              required:
                                                - texture
                                              properties:
                                                texture:
                                                  description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                                    index of its own.
                                                  anyOf:
                                                    - minLength: 1
                                                      maxLength: 200
                                                      type: string
                                                    - minItems: 1
                                                      maxItems: 256
                                                      type: array
                                                      items:
                                                        minLength: 1
                                                        maxLength: 200
                                                        type: string
                                                    - additionalProperties: false
                                                      type: object
                                                      required:
                                                        - of
                                                        - index
                                                      properties:
                                                        of:
                                                          minItems: 1
                                                          maxItems: 256
                                                          type: array
                                                          items:
                                                            minLength: 1
                                                            maxLength: 200
                                                            type: string
                                                        index:
                                                          description: A number, or an expression such as "ceil(N / WG)".
                                                          anyOf:
                                                            - type: number
                                                            - type: boolean
                                                            - minLength: 1
                                                              maxLength: 4096
                                                              type: string
                                                baseMipLevel:
                                                  description: A number, or an expression such as "ceil(N / WG)".
                                                  anyOf:
                                                    - type: number
                                                    - type: boolean
                                                    - minLength: 1
                                                      maxLength: 4096
                                                      type: string
                                                mipLevelCount:
                                                  description: A number, or an expression such as "ceil(N / WG)".
                                                  anyOf:
                                                    - type: number
                                                    - type: boolean
                                                    - minLength: 1
                                                      maxLength: 4096
                                                      type: string
                                                baseArrayLayer:
                                                  description: A number, or an expression such as "ceil(N / WG)".
                                                  anyOf:
                                                    - type: number
                                                    - type: boolean
                                                    - minLength: 1
                                                      maxLength: 4096
                                                      type: string
                                                arrayLayerCount:
                                                  description: A number, or an expression such as "ceil(N / WG)".
                                                  anyOf:
                                                    - type: number
                                                    - type: boolean
                                                    - minLength: 1
                                                      maxLength: 4096
                                                      type: string
                                        type: object
                                      values:
                                        description: Variable name to a value of its own, in place of a buffer.
                                        additionalProperties: {}
                                        type: object
                                      repeat:
                                        description: How often to launch it. Its other fields see r, from 0.
                                        anyOf:
                                          - type: number
                                          - type: boolean
                                          - minLength: 1
                                            maxLength: 4096
                                            type: string
                                      as:
                                        minLength: 1
                                        maxLength: 200
                                        type: string
                                        description: Another name for r, which an inner repeat does not hide.
                                      setup:
                                        description: Run it once before the others, untimed. It may write only scratch.
                                        type: boolean
                                      dispatches:
                                        minItems: 1
                                        maxItems: 4096
                                        description: Makes this a group. Its repeat, setup, source, overrides, bind and values apply to all of these.
                                        type: array
                                        items:
                                          additionalProperties: false
                                          type: object
                                          properties:
                                            workgroups:
                                              minItems: 1
                                              maxItems: 3
                                              type: array
                                              items:
                                                description: A number, or an expression such as "ceil(N / WG)".
                                                anyOf:
                                                  - type: number
                                                  - type: boolean
                                                  - minLength: 1
                                                    maxLength: 4096
                                                    type: string
                                            indirect:
                                              description: "In place of workgroups: three u32 counts, at an offset in bytes (default 0)."
                                              additionalProperties: false
                                              type: object
                                              required:
                                                - buffer
                                              properties:
                                                buffer:
                                                  description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                                    index of its own.
                                                  anyOf:
                                                    - minLength: 1
                                                      maxLength: 200
                                                      type: string
                                                    - minItems: 1
                                                      maxItems: 256
                                                      type: array
                                                      items:
                                                        minLength: 1
                                                        maxLength: 200
                                                        type: string
                                                    - additionalProperties: false
                                                      type: object
                                                      required:
                                                        - of
                                                        - index
                                                      properties:
                                                        of:
                                                          minItems: 1
                                                          maxItems: 256
                                                          type: array
                                                          items:
                                                            minLength: 1
                                                            maxLength: 200
                                                            type: string
                                                        index:
                                                          description: A number, or an expression such as "ceil(N / WG)".
                                                          anyOf:
                                                            - type: number
                                                            - type: boolean
                                                            - minLength: 1
                                                              maxLength: 4096
                                                              type: string
                                                offset:
                                                  description: A number, or an expression such as "ceil(N / WG)".
                                                  anyOf:
                                                    - type: number
                                                    - type: boolean
                                                    - minLength: 1
                                                      maxLength: 4096
                                                      type: string
                                            entryPoint:
                                              minLength: 1
                                              maxLength: 200
                                              type: string
                                            source:
                                              description: A shader of its own, in place of the engine's.
                                              anyOf:
                                                - type: string
                                                - type: array
                                                  items:
                                                    type: string
                                            sourceName:
                                              minLength: 1
                                              maxLength: 1024
                                              description: The source's path, for diagnostics and relative includes.
                                              type: string
                                            overrides:
                                              maxProperties: 256
                                              description: The name of an override to its value, for this dispatch alone.
                                              additionalProperties:
                                                description: A number, or an expression such as "ceil(N / WG)".
                                                anyOf:
                                                  - type: number
                                                  - type: boolean
                                                  - minLength: 1
                                                    maxLength: 4096
                                                    type: string
                                              type: object
                                            clear:
                                              description: "In place of workgroups: sets a buffer or a range to zeros."
                                              anyOf:
                                                - minLength: 1
                                                  maxLength: 200
                                                  type: string
                                                - minItems: 1
                                                  maxItems: 256
                                                  type: array
                                                  items:
                                                    minLength: 1
                                                    maxLength: 200
                                                    type: string
                                                - additionalProperties: false
                                                  type: object
                                                  required:
                                                    - of
                                                    - index
                                                  properties:
                                                    of:
                                                      minItems: 1
                                                      maxItems: 256
                                                      type: array
                                                      items:
                                                        minLength: 1
                                                        maxLength: 200
                                                        type: string
                                                    index:
                                                      description: A number, or an expression such as "ceil(N / WG)".
                                                      anyOf:
                                                        - type: number
                                                        - type: boolean
                                                        - minLength: 1
                                                          maxLength: 4096
                                                          type: string
                                                - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                                  additionalProperties: false
                                                  type: object
                                                  required:
                                                    - buffer
                                                  properties:
                                                    buffer:
                                                      description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                                        index of its own.
                                                      anyOf:
                                                        - minLength: 1
                                                          maxLength: 200
                                                          type: string
                                                        - minItems: 1
                                                          maxItems: 256
                                                          type: array
                                                          items:
                                                            minLength: 1
                                                            maxLength: 200
                                                            type: string
                                                        - additionalProperties: false
                                                          type: object
                                                          required:
                                                            - of
                                                            - index
                                                          properties:
                                                            of:
                                                              minItems: 1
                                                              maxItems: 256
                                                              type: array
                                                              items:
                                                                minLength: 1
                                                                maxLength: 200
                                                                type: string
                                                            index:
                                                              description: A number, or an expression such as "ceil(N / WG)".
                                                              anyOf:
                                                                - type: number
                                                                - type: boolean
                                                                - minLength: 1
                                                                  maxLength: 4096
                                                                  type: string
                                                    offset:
                                                      description: A number, or an expression such as "ceil(N / WG)".
                                                      anyOf:
                                                        - type: number
                                                        - type: boolean
                                                        - minLength: 1
                                                          maxLength: 4096
                                                          type: string
                                                    size:
                                                      description: A number, or an expression such as "ceil(N / WG)".
                                                      anyOf:
                                                        - type: number
                                                        - type: boolean
                                                        - minLength: 1
                                                          maxLength: 4096
                                                          type: string
                                            copy:
                                              description: "In place of workgroups: copies a buffer or a range to another buffer."
                                              additionalProperties: false
                                              type: object
                                              required:
                                                - from
                                                - to
                                              properties:
                                                from:
                                                  anyOf:
                                                    - minLength: 1
                                                      maxLength: 200
                                                      type: string
                                                    - minItems: 1
                                                      maxItems: 256
                                                      type: array
                                                      items:
                                                        minLength: 1
                                                        maxLength: 200
                                                        type: string
                                                    - additionalProperties: false
                                                      type: object
                                                      required:
                                                        - of
                                                        - index
                                                      properties:
                                                        of:
                                                          minItems: 1
                                                          maxItems: 256
                                                          type: array
                                                          items:
                                                            minLength: 1
                                                            maxLength: 200
                                                            type: string
                                                        index:
                                                          description: A number, or an expression such as "ceil(N / WG)".
                                                          anyOf:
                                                            - type: number
                                                            - type: boolean
                                                            - minLength: 1
                                                              maxLength: 4096
                                                              type: string
                                                    - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                                      additionalProperties: false
                                                      type: object
                                                      required:
                                                        - buffer
                                                      properties:
                                                        buffer:
                                                          description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                                            index of its own.
                                                          anyOf:
                                                            - minLength: 1
                                                              maxLength: 200
                                                              type: string
                                                            - minItems: 1
                                                              maxItems: 256
                                                              type: array
                                                              items:
                                                                minLength: 1
                                                                maxLength: 200
                                                                type: string
                                                            - additionalProperties: false
                                                              type: object
                                                              required:
                                                                - of
                                                                - index
                                                              properties:
                                                                of:
                                                                  minItems: 1
                                                                  maxItems: 256
                                                                  type: array
                                                                  items:
                                                                    minLength: 1
                                                                    maxLength: 200
                                                                    type: string
                                                                index:
                                                                  description: A number, or an expression such as "ceil(N / WG)".
                                                                  anyOf:
                                                                    - type: number
                                                                    - type: boolean
                                                                    - minLength: 1
                                                                      maxLength: 4096
                                                                      type: string
                                                        offset:
                                                          description: A number, or an expression such as "ceil(N / WG)".
                                                          anyOf:
                                                            - type: number
                                                            - type: boolean
                                                            - minLength: 1
                                                              maxLength: 4096
                                                              type: string
                                                        size:
                                                          description: A number, or an expression such as "ceil(N / WG)".
                                                          anyOf:
                                                            - type: number
                                                            - type: boolean
                                                            - minLength: 1
                                                              maxLength: 4096
                                                              type: string
                                                to:
                                                  anyOf:
                                                    - minLength: 1
                                                      maxLength: 200
                                                      type: string
                                                    - minItems: 1
                                                      maxItems: 256
                                                      type: array
                                                      items:
                                                        minLength: 1
                                                        maxLength: 200
                                                        type: string
                                                    - additionalProperties: false
                                                      type: object
                                                      required:
                                                        - of
                                                        - index
                                                      properties:
                                                        of:
                                                          minItems: 1
                                                          maxItems: 256
                                                          type: array
                                                          items:
                                                            minLength: 1
                                                            maxLength: 200
                                                            type: string
                                                        index:
                                                          description: A number, or an expression such as "ceil(N / WG)".
                                                          anyOf:
                                                            - type: number
                                                            - type: boolean
                                                            - minLength: 1
                                                              maxLength: 4096
                                                              type: string
                                                    - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                                      additionalProperties: false
                                                      type: object
                                                      required:
                                                        - buffer
                                                      properties:
                                                        buffer:
                                                          description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                                            index of its own.
                                                          anyOf:
                                                            - minLength: 1
                                                              maxLength: 200
                                                              type: string
                                                            - minItems: 1
                                                              maxItems: 256
                                                              type: array
                                                              items:
                                                                minLength: 1
                                                                maxLength: 200
                                                                type: string
                                                            - additionalProperties: false
                                                              type: object
                                                              required:
                                                                - of
                                                                - index
                                                              properties:
                                                                of:
                                                                  minItems: 1
                                                                  maxItems: 256
                                                                  type: array
                                                                  items:
                                                                    minLength: 1
                                                                    maxLength: 200
                                                                    type: string
                                                                index:
                                                                  description: A number, or an expression such as "ceil(N / WG)".
                                                                  anyOf:
                                                                    - type: number
                                                                    - type: boolean
                                                                    - minLength: 1
                                                                      maxLength: 4096
                                                                      type: string
                                                        offset:
                                                          description: A number, or an expression such as "ceil(N / WG)".
                                                          anyOf:
                                                            - type: number
                                                            - type: boolean
                                                            - minLength: 1
                                                              maxLength: 4096
                                                              type: string
                                                        size:
                                                          description: A number, or an expression such as "ceil(N / WG)".
                                                          anyOf:
                                                            - type: number
                                                            - type: boolean
                                                            - minLength: 1
                                                              maxLength: 4096
                                                              type: string
                                            bind:
                                              description: Variable name to buffer.
                                              additionalProperties:
                                                description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                                  index of its own. Or a range of a buffer, or a view of a texture.
                                                anyOf:
                                                  - minLength: 1
                                                    maxLength: 200
                                                    type: string
                                                  - minItems: 1
                                                    maxItems: 256
                                                    type: array
                                                    items:
                                                      minLength: 1
                                                      maxLength: 200
                                                      type: string
                                                  - additionalProperties: false
                                                    type: object
                                                    required:
                                                      - of
                                                      - index
                                                    properties:
                                                      of:
                                                        minItems: 1
                                                        maxItems: 256
                                                        type: array
                                                        items:
                                                          minLength: 1
                                                          maxLength: 200
                                                          type: string
                                                      index:
                                                        description: A number, or an expression such as "ceil(N / WG)".
                                                        anyOf:
                                                          - type: number
                                                          - type: boolean
                                                          - minLength: 1
                                                            maxLength: 4096
                                                            type: string
                                                  - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                                    additionalProperties: false
                                                    type: object
                                                    required:
                                                      - buffer
                                                    properties:
                                                      buffer:
                                                        description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                                          index of its own.
                                                        anyOf:
                                                          - minLength: 1
                                                            maxLength: 200
                                                            type: string
                                                          - minItems: 1
                                                            maxItems: 256
                                                            type: array
                                                            items:
                                                              minLength: 1
                                                              maxLength: 200
                                                              type: string
                                                          - additionalProperties: false
                                                            type: object
                                                            required:
                                                              - of
                                                              - index
                                                            properties:
                                                              of:
                                                                minItems: 1
                                                                maxItems: 256
                                                                type: array
                                                                items:
                                                                  minLength: 1
                                                                  maxLength: 200
                                                                  type: string
                                                              index:
                                                                description: A number, or an expression such as "ceil(N / WG)".
                                                                anyOf:
                                                                  - type: number
                                                                  - type: boolean
                                                                  - minLength: 1
                                                                    maxLength: 4096
                                                                    type: string
                                                      offset:
                                                        description: A number, or an expression such as "ceil(N / WG)".
                                                        anyOf:
                                                          - type: number
                                                          - type: boolean
                                                          - minLength: 1
                                                            maxLength: 4096
                                                            type: string
                                                      size:
                                                        description: A number, or an expression such as "ceil(N / WG)".
                                                        anyOf:
                                                          - type: number
                                                          - type: boolean
                                                          - minLength: 1
                                                            maxLength: 4096
                                                            type: string
                                                  - description: Some levels and layers of a texture. By default, as many as the variable can take.
                                                    additionalProperties: false
                                                    type: object
                                                    required:
                                                      - texture
                                                    properties:
                                                      texture:
                                                        description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                                          index of its own.
                                                        anyOf:
                                                          - minLength: 1
                                                            maxLength: 200
                                                            type: string
                                                          - minItems: 1
                                                            maxItems: 256
                                                            type: array
                                                            items:
                                                              minLength: 1
                                                              maxLength: 200
                                                              type: string
                                                          - additionalProperties: false
                                                            type: object
                                                            required:
                                                              - of
                                                              - index
                                                            properties:
                                                              of:
                                                                minItems: 1
                                                                maxItems: 256
                                                                type: array
                                                                items:
                                                                  minLength: 1
                                                                  maxLength: 200
                                                                  type: string
                                                              index:
                                                                description: A number, or an expression such as "ceil(N / WG)".
                                                                anyOf:
                                                                  - type: number
                                                                  - type: boolean
                                                                  - minLength: 1
                                                                    maxLength: 4096
                                                                    type: string
                                                      baseMipLevel:
                                                        description: A number, or an expression such as "ceil(N / WG)".
                                                        anyOf:
                                                          - type: number
                                                          - type: boolean
                                                          - minLength: 1
                                                            maxLength: 4096
                                                            type: string
                                                      mipLevelCount:
                                                        description: A number, or an expression such as "ceil(N / WG)".
                                                        anyOf:
                                                          - type: number
                                                          - type: boolean
                                                          - minLength: 1
                                                            maxLength: 4096
                                                            type: string
                                                      baseArrayLayer:
                                                        description: A number, or an expression such as "ceil(N / WG)".
                                                        anyOf:
                                                          - type: number
                                                          - type: boolean
                                                          - minLength: 1
                                                            maxLength: 4096
                                                            type: string
                                                      arrayLayerCount:
                                                        description: A number, or an expression such as "ceil(N / WG)".
                                                        anyOf:
                                                          - type: number
                                                          - type: boolean
                                                          - minLength: 1
                                                            maxLength: 4096
                                                            type: string
                                              type: object
                                            values:
                                              description: Variable name to a value of its own, in place of a buffer.
                                              additionalProperties: {}
                                              type: object
                                            repeat:
                                              description: How often to launch it. Its other fields see r, from 0.
                                              anyOf:
                                                - type: number
                                                - type: boolean
                                                - minLength: 1
                                                  maxLength: 4096
                                                  type: string
                                            as:
                                              minLength: 1
                                              maxLength: 200
                                              type: string
                                              description: Another name for r, which an inner repeat does not hide.
                                            setup:
                                              description: Run it once before the others, untimed. It may write only scratch.
                                              type: boolean
                    parameters:
                      maxProperties: 64
                      additionalProperties:
                        anyOf:
                          - minItems: 1
                            maxItems: 65536
                            type: array
                            items:
                              anyOf:
                                - type: number
                                - type: boolean
                                - maxLength: 1048576
                                  type: string
                          - description: Values from one end to the other, both included, by a step or by a factor.
                            additionalProperties: false
                            type: object
                            required:
                              - from
                              - to
                            properties:
                              from:
                                type: number
                              to:
                                type: number
                              step:
                                exclusiveMinimum: 0
                                description: Default 1.
                                type: number
                              factor:
                                exclusiveMinimum: 1
                                type: number
                      type: object
                    workgroupSize:
                      description: "Replaces the arguments of the source's @workgroup_size: in every entry point, or in those named."
                      anyOf:
                        - minItems: 1
                          maxItems: 3
                          type: array
                          items:
                            description: A number, or an expression such as "ceil(N / WG)".
                            anyOf:
                              - type: number
                              - type: boolean
                              - minLength: 1
                                maxLength: 4096
                                type: string
                        - maxProperties: 256
                          additionalProperties:
                            minItems: 1
                            maxItems: 3
                            type: array
                            items:
                              description: A number, or an expression such as "ceil(N / WG)".
                              anyOf:
                                - type: number
                                - type: boolean
                                - minLength: 1
                                  maxLength: 4096
                                  type: string
                          type: object
                    restrictions:
                      maxItems: 256
                      type: array
                      items:
                        description: A number, or an expression such as "ceil(N / WG)".
                        anyOf:
                          - type: number
                          - type: boolean
                          - minLength: 1
                            maxLength: 4096
                            type: string
                    default:
                      maxProperties: 256
                      additionalProperties:
                        anyOf:
                          - type: number
                          - type: boolean
                          - maxLength: 1048576
                            type: string
                      type: object
                    rewrite:
                      description: Also search rewritten forms of the source. With "drop-in", only those that keep its grid.
                      anyOf:
                        - type: boolean
                        - type: string
                          enum:
                            - drop-in
              verify:
                additionalProperties: false
                type: object
                properties:
                  atol:
                    minimum: 0
                    description: Default 1e-5 for f32, 1e-3 for f16, and more where large sums cancel.
                    type: number
                  rtol:
                    minimum: 0
                    description: Default 1e-4 for f32, 1e-2 for f16.
                    type: number
                  reference:
                    additionalProperties: false
                    type: object
                    required:
                      - dispatches
                    properties:
                      source:
                        description: WGSL, whole or as lines.
                        anyOf:
                          - type: string
                          - type: array
                            items:
                              type: string
                      sourceName:
                        minLength: 1
                        maxLength: 1024
                        description: The source's path, for diagnostics and relative includes.
                        type: string
                      prelude:
                        description: WGSL that is put before the source, and before each dispatch's own.
                        anyOf:
                          - type: string
                          - type: array
                            items:
                              type: string
                      preludeName:
                        minLength: 1
                        maxLength: 1024
                        description: The prelude's path, for diagnostics.
                        type: string
                      derived:
                        maxProperties: 256
                        additionalProperties:
                          description: A number, or an expression such as "ceil(N / WG)".
                          anyOf:
                            - type: number
                            - type: boolean
                            - minLength: 1
                              maxLength: 4096
                              type: string
                        type: object
                      dispatches:
                        minItems: 1
                        maxItems: 4096
                        description: In order; together they are the timed unit.
                        type: array
                        items:
                          additionalProperties: false
                          type: object
                          properties:
                            workgroups:
                              minItems: 1
                              maxItems: 3
                              type: array
                              items:
                                description: A number, or an expression such as "ceil(N / WG)".
                                anyOf:
                                  - type: number
                                  - type: boolean
                                  - minLength: 1
                                    maxLength: 4096
                                    type: string
                            indirect:
                              description: "In place of workgroups: three u32 counts, at an offset in bytes (default 0)."
                              additionalProperties: false
                              type: object
                              required:
                                - buffer
                              properties:
                                buffer:
                                  description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                    index of its own.
                                  anyOf:
                                    - minLength: 1
                                      maxLength: 200
                                      type: string
                                    - minItems: 1
                                      maxItems: 256
                                      type: array
                                      items:
                                        minLength: 1
                                        maxLength: 200
                                        type: string
                                    - additionalProperties: false
                                      type: object
                                      required:
                                        - of
                                        - index
                                      properties:
                                        of:
                                          minItems: 1
                                          maxItems: 256
                                          type: array
                                          items:
                                            minLength: 1
                                            maxLength: 200
                                            type: string
                                        index:
                                          description: A number, or an expression such as "ceil(N / WG)".
                                          anyOf:
                                            - type: number
                                            - type: boolean
                                            - minLength: 1
                                              maxLength: 4096
                                              type: string
                                offset:
                                  description: A number, or an expression such as "ceil(N / WG)".
                                  anyOf:
                                    - type: number
                                    - type: boolean
                                    - minLength: 1
                                      maxLength: 4096
                                      type: string
                            entryPoint:
                              minLength: 1
                              maxLength: 200
                              type: string
                            source:
                              description: A shader of its own, in place of the engine's.
                              anyOf:
                                - type: string
                                - type: array
                                  items:
                                    type: string
                            sourceName:
                              minLength: 1
                              maxLength: 1024
                              description: The source's path, for diagnostics and relative includes.
                              type: string
                            overrides:
                              maxProperties: 256
                              description: The name of an override to its value, for this dispatch alone.
                              additionalProperties:
                                description: A number, or an expression such as "ceil(N / WG)".
                                anyOf:
                                  - type: number
                                  - type: boolean
                                  - minLength: 1
                                    maxLength: 4096
                                    type: string
                              type: object
                            clear:
                              description: "In place of workgroups: sets a buffer or a range to zeros."
                              anyOf:
                                - minLength: 1
                                  maxLength: 200
                                  type: string
                                - minItems: 1
                                  maxItems: 256
                                  type: array
                                  items:
                                    minLength: 1
                                    maxLength: 200
                                    type: string
                                - additionalProperties: false
                                  type: object
                                  required:
                                    - of
                                    - index
                                  properties:
                                    of:
                                      minItems: 1
                                      maxItems: 256
                                      type: array
                                      items:
                                        minLength: 1
                                        maxLength: 200
                                        type: string
                                    index:
                                      description: A number, or an expression such as "ceil(N / WG)".
                                      anyOf:
                                        - type: number
                                        - type: boolean
                                        - minLength: 1
                                          maxLength: 4096
                                          type: string
                                - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                  additionalProperties: false
                                  type: object
                                  required:
                                    - buffer
                                  properties:
                                    buffer:
                                      description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                        index of its own.
                                      anyOf:
                                        - minLength: 1
                                          maxLength: 200
                                          type: string
                                        - minItems: 1
                                          maxItems: 256
                                          type: array
                                          items:
                                            minLength: 1
                                            maxLength: 200
                                            type: string
                                        - additionalProperties: false
                                          type: object
                                          required:
                                            - of
                                            - index
                                          properties:
                                            of:
                                              minItems: 1
                                              maxItems: 256
                                              type: array
                                              items:
                                                minLength: 1
                                                maxLength: 200
                                                type: string
                                            index:
                                              description: A number, or an expression such as "ceil(N / WG)".
                                              anyOf:
                                                - type: number
                                                - type: boolean
                                                - minLength: 1
                                                  maxLength: 4096
                                                  type: string
                                    offset:
                                      description: A number, or an expression such as "ceil(N / WG)".
                                      anyOf:
                                        - type: number
                                        - type: boolean
                                        - minLength: 1
                                          maxLength: 4096
                                          type: string
                                    size:
                                      description: A number, or an expression such as "ceil(N / WG)".
                                      anyOf:
                                        - type: number
                                        - type: boolean
                                        - minLength: 1
                                          maxLength: 4096
                                          type: string
                            copy:
                              description: "In place of workgroups: copies a buffer or a range to another buffer."
                              additionalProperties: false
                              type: object
                              required:
                                - from
                                - to
                              properties:
                                from:
                                  anyOf:
                                    - minLength: 1
                                      maxLength: 200
                                      type: string
                                    - minItems: 1
                                      maxItems: 256
                                      type: array
                                      items:
                                        minLength: 1
                                        maxLength: 200
                                        type: string
                                    - additionalProperties: false
                                      type: object
                                      required:
                                        - of
                                        - index
                                      properties:
                                        of:
                                          minItems: 1
                                          maxItems: 256
                                          type: array
                                          items:
                                            minLength: 1
                                            maxLength: 200
                                            type: string
                                        index:
                                          description: A number, or an expression such as "ceil(N / WG)".
                                          anyOf:
                                            - type: number
                                            - type: boolean
                                            - minLength: 1
                                              maxLength: 4096
                                              type: string
                                    - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                      additionalProperties: false
                                      type: object
                                      required:
                                        - buffer
                                      properties:
                                        buffer:
                                          description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                            index of its own.
                                          anyOf:
                                            - minLength: 1
                                              maxLength: 200
                                              type: string
                                            - minItems: 1
                                              maxItems: 256
                                              type: array
                                              items:
                                                minLength: 1
                                                maxLength: 200
                                                type: string
                                            - additionalProperties: false
                                              type: object
                                              required:
                                                - of
                                                - index
                                              properties:
                                                of:
                                                  minItems: 1
                                                  maxItems: 256
                                                  type: array
                                                  items:
                                                    minLength: 1
                                                    maxLength: 200
                                                    type: string
                                                index:
                                                  description: A number, or an expression such as "ceil(N / WG)".
                                                  anyOf:
                                                    - type: number
                                                    - type: boolean
                                                    - minLength: 1
                                                      maxLength: 4096
                                                      type: string
                                        offset:
                                          description: A number, or an expression such as "ceil(N / WG)".
                                          anyOf:
                                            - type: number
                                            - type: boolean
                                            - minLength: 1
                                              maxLength: 4096
                                              type: string
                                        size:
                                          description: A number, or an expression such as "ceil(N / WG)".
                                          anyOf:
                                            - type: number
                                            - type: boolean
                                            - minLength: 1
                                              maxLength: 4096
                                              type: string
                                to:
                                  anyOf:
                                    - minLength: 1
                                      maxLength: 200
                                      type: string
                                    - minItems: 1
                                      maxItems: 256
                                      type: array
                                      items:
                                        minLength: 1
                                        maxLength: 200
                                        type: string
                                    - additionalProperties: false
                                      type: object
                                      required:
                                        - of
                                        - index
                                      properties:
                                        of:
                                          minItems: 1
                                          maxItems: 256
                                          type: array
                                          items:
                                            minLength: 1
                                            maxLength: 200
                                            type: string
                                        index:
                                          description: A number, or an expression such as "ceil(N / WG)".
                                          anyOf:
                                            - type: number
                                            - type: boolean
                                            - minLength: 1
                                              maxLength: 4096
                                              type: string
                                    - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                      additionalProperties: false
                                      type: object
                                      required:
                                        - buffer
                                      properties:
                                        buffer:
                                          description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                            index of its own.
                                          anyOf:
                                            - minLength: 1
                                              maxLength: 200
                                              type: string
                                            - minItems: 1
                                              maxItems: 256
                                              type: array
                                              items:
                                                minLength: 1
                                                maxLength: 200
                                                type: string
                                            - additionalProperties: false
                                              type: object
                                              required:
                                                - of
                                                - index
                                              properties:
                                                of:
                                                  minItems: 1
                                                  maxItems: 256
                                                  type: array
                                                  items:
                                                    minLength: 1
                                                    maxLength: 200
                                                    type: string
                                                index:
                                                  description: A number, or an expression such as "ceil(N / WG)".
                                                  anyOf:
                                                    - type: number
                                                    - type: boolean
                                                    - minLength: 1
                                                      maxLength: 4096
                                                      type: string
                                        offset:
                                          description: A number, or an expression such as "ceil(N / WG)".
                                          anyOf:
                                            - type: number
                                            - type: boolean
                                            - minLength: 1
                                              maxLength: 4096
                                              type: string
                                        size:
                                          description: A number, or an expression such as "ceil(N / WG)".
                                          anyOf:
                                            - type: number
                                            - type: boolean
                                            - minLength: 1
                                              maxLength: 4096
                                              type: string
                            bind:
                              description: Variable name to buffer.
                              additionalProperties:
                                description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                  index of its own. Or a range of a buffer, or a view of a texture.
                                anyOf:
                                  - minLength: 1
                                    maxLength: 200
                                    type: string
                                  - minItems: 1
                                    maxItems: 256
                                    type: array
                                    items:
                                      minLength: 1
                                      maxLength: 200
                                      type: string
                                  - additionalProperties: false
                                    type: object
                                    required:
                                      - of
                                      - index
                                    properties:
                                      of:
                                        minItems: 1
                                        maxItems: 256
                                        type: array
                                        items:
                                          minLength: 1
                                          maxLength: 200
                                          type: string
                                      index:
                                        description: A number, or an expression such as "ceil(N / WG)".
                                        anyOf:
                                          - type: number
                                          - type: boolean
                                          - minLength: 1
                                            maxLength: 4096
                                            type: string
                                  - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                    additionalProperties: false
                                    type: object
                                    required:
                                      - buffer
                                    properties:
                                      buffer:
                                        description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                          index of its own.
                                        anyOf:
                                          - minLength: 1
                                            maxLength: 200
                                            type: string
                                          - minItems: 1
                                            maxItems: 256
                                            type: array
                                            items:
                                              minLength: 1
                                              maxLength: 200
                                              type: string
                                          - additionalProperties: false
                                            type: object
                                            required:
                                              - of
                                              - index
                                            properties:
                                              of:
                                                minItems: 1
                                                maxItems: 256
                                                type: array
                                                items:
                                                  minLength: 1
                                                  maxLength: 200
                                                  type: string
                                              index:
                                                description: A number, or an expression such as "ceil(N / WG)".
                                                anyOf:
                                                  - type: number
                                                  - type: boolean
                                                  - minLength: 1
                                                    maxLength: 4096
                                                    type: string
                                      offset:
                                        description: A number, or an expression such as "ceil(N / WG)".
                                        anyOf:
                                          - type: number
                                          - type: boolean
                                          - minLength: 1
                                            maxLength: 4096
                                            type: string
                                      size:
                                        description: A number, or an expression such as "ceil(N / WG)".
                                        anyOf:
                                          - type: number
                                          - type: boolean
                                          - minLength: 1
                                            maxLength: 4096
                                            type: string
                                  - description: Some levels and layers of a texture. By default, as many as the variable can take.
                                    additionalProperties: false
                                    type: object
                                    required:
                                      - texture
                                    properties:
                                      texture:
                                        description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                          index of its own.
                                        anyOf:
                                          - minLength: 1
                                            maxLength: 200
                                            type: string
                                          - minItems: 1
                                            maxItems: 256
                                            type: array
                                            items:
                                              minLength: 1
                                              maxLength: 200
                                              type: string
                                          - additionalProperties: false
                                            type: object
                                            required:
                                              - of
                                              - index
                                            properties:
                                              of:
                                                minItems: 1
                                                maxItems: 256
                                                type: array
                                                items:
                                                  minLength: 1
                                                  maxLength: 200
                                                  type: string
                                              index:
                                                description: A number, or an expression such as "ceil(N / WG)".
                                                anyOf:
                                                  - type: number
                                                  - type: boolean
                                                  - minLength: 1
                                                    maxLength: 4096
                                                    type: string
                                      baseMipLevel:
                                        description: A number, or an expression such as "ceil(N / WG)".
                                        anyOf:
                                          - type: number
                                          - type: boolean
                                          - minLength: 1
                                            maxLength: 4096
                                            type: string
                                      mipLevelCount:
                                        description: A number, or an expression such as "ceil(N / WG)".
                                        anyOf:
                                          - type: number
                                          - type: boolean
                                          - minLength: 1
                                            maxLength: 4096
                                            type: string
                                      baseArrayLayer:
                                        description: A number, or an expression such as "ceil(N / WG)".
                                        anyOf:
                                          - type: number
                                          - type: boolean
                                          - minLength: 1
                                            maxLength: 4096
                                            type: string
                                      arrayLayerCount:
                                        description: A number, or an expression such as "ceil(N / WG)".
                                        anyOf:
                                          - type: number
                                          - type: boolean
                                          - minLength: 1
                                            maxLength: 4096
                                            type: string
                              type: object
                            values:
                              description: Variable name to a value of its own, in place of a buffer.
                              additionalProperties: {}
                              type: object
                            repeat:
                              description: How often to launch it. Its other fields see r, from 0.
                              anyOf:
                                - type: number
                                - type: boolean
                                - minLength: 1
                                  maxLength: 4096
                                  type: string
                            as:
                              minLength: 1
                              maxLength: 200
                              type: string
                              description: Another name for r, which an inner repeat does not hide.
                            setup:
                              description: Run it once before the others, untimed. It may write only scratch.
                              type: boolean
                            dispatches:
                              minItems: 1
                              maxItems: 4096
                              description: Makes this a group. Its repeat, setup, source, overrides, bind and values apply to all of these.
                              type: array
                              items:
                                additionalProperties: false
                                type: object
                                properties:
                                  workgroups:
                                    minItems: 1
                                    maxItems: 3
                                    type: array
                                    items:
                                      description: A number, or an expression such as "ceil(N / WG)".
                                      anyOf:
                                        - type: number
                                        - type: boolean
                                        - minLength: 1
                                          maxLength: 4096
                                          type: string
                                  indirect:
                                    description: "In place of workgroups: three u32 counts, at an offset in bytes (default 0)."
                                    additionalProperties: false
                                    type: object
                                    required:
                                      - buffer
                                    properties:
                                      buffer:
                                        description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                          index of its own.
                                        anyOf:
                                          - minLength: 1
                                            maxLength: 200
                                            type: string
                                          - minItems: 1
                                            maxItems: 256
                                            type: array
                                            items:
                                              minLength: 1
                                              maxLength: 200
                                              type: string
                                          - additionalProperties: false
                                            type: object
                                            required:
                                              - of
                                              - index
                                            properties:
                                              of:
                                                minItems: 1
                                                maxItems: 256
                                                type: array
                                                items:
                                                  minLength: 1
                                                  maxLength: 200
                                                  type: string
                                              index:
                                                description: A number, or an expression such as "ceil(N / WG)".
                                                anyOf:
                                                  - type: number
                                                  - type: boolean
                                                  - minLength: 1
                                                    maxLength: 4096
                                                    type: string
                                      offset:
                                        description: A number, or an expression such as "ceil(N / WG)".
                                        anyOf:
                                          - type: number
                                          - type: boolean
                                          - minLength: 1
                                            maxLength: 4096
                                            type: string
                                  entryPoint:
                                    minLength: 1
                                    maxLength: 200
                                    type: string
                                  source:
                                    description: A shader of its own, in place of the engine's.
                                    anyOf:
                                      - type: string
                                      - type: array
                                        items:
                                          type: string
                                  sourceName:
                                    minLength: 1
                                    maxLength: 1024
                                    description: The source's path, for diagnostics and relative includes.
                                    type: string
                                  overrides:
                                    maxProperties: 256
                                    description: The name of an override to its value, for this dispatch alone.
                                    additionalProperties:
                                      description: A number, or an expression such as "ceil(N / WG)".
                                      anyOf:
                                        - type: number
                                        - type: boolean
                                        - minLength: 1
                                          maxLength: 4096
                                          type: string
                                    type: object
                                  clear:
                                    description: "In place of workgroups: sets a buffer or a range to zeros."
                                    anyOf:
                                      - minLength: 1
                                        maxLength: 200
                                        type: string
                                      - minItems: 1
                                        maxItems: 256
                                        type: array
                                        items:
                                          minLength: 1
                                          maxLength: 200
                                          type: string
                                      - additionalProperties: false
                                        type: object
                                        required:
                                          - of
                                          - index
                                        properties:
                                          of:
                                            minItems: 1
                                            maxItems: 256
                                            type: array
                                            items:
                                              minLength: 1
                                              maxLength: 200
                                              type: string
                                          index:
                                            description: A number, or an expression such as "ceil(N / WG)".
                                            anyOf:
                                              - type: number
                                              - type: boolean
                                              - minLength: 1
                                                maxLength: 4096
                                                type: string
                                      - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                        additionalProperties: false
                                        type: object
                                        required:
                                          - buffer
                                        properties:
                                          buffer:
                                            description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                              index of its own.
                                            anyOf:
                                              - minLength: 1
                                                maxLength: 200
                                                type: string
                                              - minItems: 1
                                                maxItems: 256
                                                type: array
                                                items:
                                                  minLength: 1
                                                  maxLength: 200
                                                  type: string
                                              - additionalProperties: false
                                                type: object
                                                required:
                                                  - of
                                                  - index
                                                properties:
                                                  of:
                                                    minItems: 1
                                                    maxItems: 256
                                                    type: array
                                                    items:
                                                      minLength: 1
                                                      maxLength: 200
                                                      type: string
                                                  index:
                                                    description: A number, or an expression such as "ceil(N / WG)".
                                                    anyOf:
                                                      - type: number
                                                      - type: boolean
                                                      - minLength: 1
                                                        maxLength: 4096
                                                        type: string
                                          offset:
                                            description: A number, or an expression such as "ceil(N / WG)".
                                            anyOf:
                                              - type: number
                                              - type: boolean
                                              - minLength: 1
                                                maxLength: 4096
                                                type: string
                                          size:
                                            description: A number, or an expression such as "ceil(N / WG)".
                                            anyOf:
                                              - type: number
                                              - type: boolean
                                              - minLength: 1
                                                maxLength: 4096
                                                type: string
                                  copy:
                                    description: "In place of workgroups: copies a buffer or a range to another buffer."
                                    additionalProperties: false
                                    type: object
                                    required:
                                      - from
                                      - to
                                    properties:
                                      from:
                                        anyOf:
                                          - minLength: 1
                                            maxLength: 200
                                            type: string
                                          - minItems: 1
                                            maxItems: 256
                                            type: array
                                            items:
                                              minLength: 1
                                              maxLength: 200
                                              type: string
                                          - additionalProperties: false
                                            type: object
                                            required:
                                              - of
                                              - index
                                            properties:
                                              of:
                                                minItems: 1
                                                maxItems: 256
                                                type: array
                                                items:
                                                  minLength: 1
                                                  maxLength: 200
                                                  type: string
                                              index:
                                                description: A number, or an expression such as "ceil(N / WG)".
                                                anyOf:
                                                  - type: number
                                                  - type: boolean
                                                  - minLength: 1
                                                    maxLength: 4096
                                                    type: string
                                          - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                            additionalProperties: false
                                            type: object
                                            required:
                                              - buffer
                                            properties:
                                              buffer:
                                                description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                                  index of its own.
                                                anyOf:
                                                  - minLength: 1
                                                    maxLength: 200
                                                    type: string
                                                  - minItems: 1
                                                    maxItems: 256
                                                    type: array
                                                    items:
                                                      minLength: 1
                                                      maxLength: 200
                                                      type: string
                                                  - additionalProperties: false
                                                    type: object
                                                    required:
                                                      - of
                                                      - index
                                                    properties:
                                                      of:
                                                        minItems: 1
                                                        maxItems: 256
                                                        type: array
                                                        items:
                                                          minLength: 1
                                                          maxLength: 200
                                                          type: string
                                                      index:
                                                        description: A number, or an expression such as "ceil(N / WG)".
                                                        anyOf:
                                                          - type: number
                                                          - type: boolean
                                                          - minLength: 1
                                                            maxLength: 4096
                                                            type: string
                                              offset:
                                                description: A number, or an expression such as "ceil(N / WG)".
                                                anyOf:
                                                  - type: number
                                                  - type: boolean
                                                  - minLength: 1
                                                    maxLength: 4096
                                                    type: string
                                              size:
                                                description: A number, or an expression such as "ceil(N / WG)".
                                                anyOf:
                                                  - type: number
                                                  - type: boolean
                                                  - minLength: 1
                                                    maxLength: 4096
                                                    type: string
                                      to:
                                        anyOf:
                                          - minLength: 1
                                            maxLength: 200
                                            type: string
                                          - minItems: 1
                                            maxItems: 256
                                            type: array
                                            items:
                                              minLength: 1
                                              maxLength: 200
                                              type: string
                                          - additionalProperties: false
                                            type: object
                                            required:
                                              - of
                                              - index
                                            properties:
                                              of:
                                                minItems: 1
                                                maxItems: 256
                                                type: array
                                                items:
                                                  minLength: 1
                                                  maxLength: 200
                                                  type: string
                                              index:
                                                description: A number, or an expression such as "ceil(N / WG)".
                                                anyOf:
                                                  - type: number
                                                  - type: boolean
                                                  - minLength: 1
                                                    maxLength: 4096
                                                    type: string
                                          - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                            additionalProperties: false
                                            type: object
                                            required:
                                              - buffer
                                            properties:
                                              buffer:
                                                description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                                  index of its own.
                                                anyOf:
                                                  - minLength: 1
                                                    maxLength: 200
                                                    type: string
                                                  - minItems: 1
                                                    maxItems: 256
                                                    type: array
                                                    items:
                                                      minLength: 1
                                                      maxLength: 200
                                                      type: string
                                                  - additionalProperties: false
                                                    type: object
                                                    required:
                                                      - of
                                                      - index
                                                    properties:
                                                      of:
                                                        minItems: 1
                                                        maxItems: 256
                                                        type: array
                                                        items:
                                                          minLength: 1
                                                          maxLength: 200
                                                          type: string
                                                      index:
                                                        description: A number, or an expression such as "ceil(N / WG)".
                                                        anyOf:
                                                          - type: number
                                                          - type: boolean
                                                          - minLength: 1
                                                            maxLength: 4096
                                                            type: string
                                              offset:
                                                description: A number, or an expression such as "ceil(N / WG)".
                                                anyOf:
                                                  - type: number
                                                  - type: boolean
                                                  - minLength: 1
                                                    maxLength: 4096
                                                    type: string
                                              size:
                                                description: A number, or an expression such as "ceil(N / WG)".
                                                anyOf:
                                                  - type: number
                                                  - type: boolean
                                                  - minLength: 1
                                                    maxLength: 4096
                                                    type: string
                                  bind:
                                    description: Variable name to buffer.
                                    additionalProperties:
                                      description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                        index of its own. Or a range of a buffer, or a view of a texture.
                                      anyOf:
                                        - minLength: 1
                                          maxLength: 200
                                          type: string
                                        - minItems: 1
                                          maxItems: 256
                                          type: array
                                          items:
                                            minLength: 1
                                            maxLength: 200
                                            type: string
                                        - additionalProperties: false
                                          type: object
                                          required:
                                            - of
                                            - index
                                          properties:
                                            of:
                                              minItems: 1
                                              maxItems: 256
                                              type: array
                                              items:
                                                minLength: 1
                                                maxLength: 200
                                                type: string
                                            index:
                                              description: A number, or an expression such as "ceil(N / WG)".
                                              anyOf:
                                                - type: number
                                                - type: boolean
                                                - minLength: 1
                                                  maxLength: 4096
                                                  type: string
                                        - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                          additionalProperties: false
                                          type: object
                                          required:
                                            - buffer
                                          properties:
                                            buffer:
                                              description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                                index of its own.
                                              anyOf:
                                                - minLength: 1
                                                  maxLength: 200
                                                  type: string
                                                - minItems: 1
                                                  maxItems: 256
                                                  type: array
                                                  items:
                                                    minLength: 1
                                                    maxLength: 200
                                                    type: string
                                                - additionalProperties: false
                                                  type: object
                                                  required:
                                                    - of
                                                    - index
                                                  properties:
                                                    of:
                                                      minItems: 1
                                                      maxItems: 256
                                                      type: array
                                                      items:
                                                        minLength: 1
                                                        maxLength: 200
                                                        type: string
                                                    index:
                                                      description: A number, or an expression such as "ceil(N / WG)".
                                                      anyOf:
                                                        - type: number
                                                        - type: boolean
                                                        - minLength: 1
                                                          maxLength: 4096
                                                          type: string
                                            offset:
                                              description: A number, or an expression such as "ceil(N / WG)".
                                              anyOf:
                                                - type: number
                                                - type: boolean
                                                - minLength: 1
                                                  maxLength: 4096
                                                  type: string
                                            size:
                                              description: A number, or an expression such as "ceil(N / WG)".
                                              anyOf:
                                                - type: number
                                                - type: boolean
                                                - minLength: 1
                                                  maxLength: 4096
                                                  type: string
                                        - description: Some levels and layers of a texture. By default, as many as the variable can take.
                                          additionalProperties: false
                                          type: object
                                          required:
                                            - texture
                                          properties:
                                            texture:
                                              description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                                index of its own.
                                              anyOf:
                                                - minLength: 1
                                                  maxLength: 200
                                                  type: string
                                                - minItems: 1
                                                  maxItems: 256
                                                  type: array
                                                  items:
                                                    minLength: 1
                                                    maxLength: 200
                                                    type: string
                                                - additionalProperties: false
                                                  type: object
                                                  required:
                                                    - of
                                                    - index
                                                  properties:
                                                    of:
                                                      minItems: 1
                                                      maxItems: 256
                                                      type: array
                                                      items:
                                                        minLength: 1
                                                        maxLength: 200
                                                        type: string
                                                    index:
                                                      description: A number, or an expression such as "ceil(N / WG)".
                                                      anyOf:
                                                        - type: number
                                                        - type: boolean
                                                        - minLength: 1
                                                          maxLength: 4096
                                                          type: string
                                            baseMipLevel:
                                              description: A number, or an expression such as "ceil(N / WG)".
                                              anyOf:
                                                - type: number
                                                - type: boolean
                                                - minLength: 1
                                                  maxLength: 4096
                                                  type: string
                                            mipLevelCount:
                                              description: A number, or an expression such as "ceil(N / WG)".
                                              anyOf:
                                                - type: number
                                                - type: boolean
                                                - minLength: 1
                                                  maxLength: 4096
                                                  type: string
                                            baseArrayLayer:
                                              description: A number, or an expression such as "ceil(N / WG)".
                                              anyOf:
                                                - type: number
                                                - type: boolean
                                                - minLength: 1
                                                  maxLength: 4096
                                                  type: string
                                            arrayLayerCount:
                                              description: A number, or an expression such as "ceil(N / WG)".
                                              anyOf:
                                                - type: number
                                                - type: boolean
                                                - minLength: 1
                                                  maxLength: 4096
                                                  type: string
                                    type: object
                                  values:
                                    description: Variable name to a value of its own, in place of a buffer.
                                    additionalProperties: {}
                                    type: object
                                  repeat:
                                    description: How often to launch it. Its other fields see r, from 0.
                                    anyOf:
                                      - type: number
                                      - type: boolean
                                      - minLength: 1
                                        maxLength: 4096
                                        type: string
                                  as:
                                    minLength: 1
                                    maxLength: 200
                                    type: string
                                    description: Another name for r, which an inner repeat does not hide.
                                  setup:
                                    description: Run it once before the others, untimed. It may write only scratch.
                                    type: boolean
                                  dispatches:
                                    minItems: 1
                                    maxItems: 4096
                                    description: Makes this a group. Its repeat, setup, source, overrides, bind and values apply to all of these.
                                    type: array
                                    items:
                                      additionalProperties: false
                                      type: object
                                      properties:
                                        workgroups:
                                          minItems: 1
                                          maxItems: 3
                                          type: array
                                          items:
                                            description: A number, or an expression such as "ceil(N / WG)".
                                            anyOf:
                                              - type: number
                                              - type: boolean
                                              - minLength: 1
                                                maxLength: 4096
                                                type: string
                                        indirect:
                                          description: "In place of workgroups: three u32 counts, at an offset in bytes (default 0)."
                                          additionalProperties: false
                                          type: object
                                          required:
                                            - buffer
                                          properties:
                                            buffer:
                                              description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                                index of its own.
                                              anyOf:
                                                - minLength: 1
                                                  maxLength: 200
                                                  type: string
                                                - minItems: 1
                                                  maxItems: 256
                                                  type: array
                                                  items:
                                                    minLength: 1
                                                    maxLength: 200
                                                    type: string
                                                - additionalProperties: false
                                                  type: object
                                                  required:
                                                    - of
                                                    - index
                                                  properties:
                                                    of:
                                                      minItems: 1
                                                      maxItems: 256
                                                      type: array
                                                      items:
                                                        minLength: 1
                                                        maxLength: 200
                                                        type: string
                                                    index:
                                                      description: A number, or an expression such as "ceil(N / WG)".
                                                      anyOf:
                                                        - type: number
                                                        - type: boolean
                                                        - minLength: 1
                                                          maxLength: 4096
                                                          type: string
                                            offset:
                                              description: A number, or an expression such as "ceil(N / WG)".
                                              anyOf:
                                                - type: number
                                                - type: boolean
                                                - minLength: 1
                                                  maxLength: 4096
                                                  type: string
                                        entryPoint:
                                          minLength: 1
                                          maxLength: 200
                                          type: string
                                        source:
                                          description: A shader of its own, in place of the engine's.
                                          anyOf:
                                            - type: string
                                            - type: array
                                              items:
                                                type: string
                                        sourceName:
                                          minLength: 1
                                          maxLength: 1024
                                          description: The source's path, for diagnostics and relative includes.
                                          type: string
                                        overrides:
                                          maxProperties: 256
                                          description: The name of an override to its value, for this dispatch alone.
                                          additionalProperties:
                                            description: A number, or an expression such as "ceil(N / WG)".
                                            anyOf:
                                              - type: number
                                              - type: boolean
                                              - minLength: 1
                                                maxLength: 4096
                                                type: string
                                          type: object
                                        clear:
                                          description: "In place of workgroups: sets a buffer or a range to zeros."
                                          anyOf:
                                            - minLength: 1
                                              maxLength: 200
                                              type: string
                                            - minItems: 1
                                              maxItems: 256
                                              type: array
                                              items:
                                                minLength: 1
                                                maxLength: 200
                                                type: string
                                            - additionalProperties: false
                                              type: object
                                              required:
                                                - of
                                                - index
                                              properties:
                                                of:
                                                  minItems: 1
                                                  maxItems: 256
                                                  type: array
                                                  items:
                                                    minLength: 1
                                                    maxLength: 200
                                                    type: string
                                                index:
                                                  description: A number, or an expression such as "ceil(N / WG)".
                                                  anyOf:
                                                    - type: number
                                                    - type: boolean
                                                    - minLength: 1
                                                      maxLength: 4096
                                                      type: string
                                            - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                              additionalProperties: false
                                              type: object
                                              required:
                                                - buffer
                                              properties:
                                                buffer:
                                                  description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                                    index of its own.
                                                  anyOf:
                                                    - minLength: 1
                                                      maxLength: 200
                                                      type: string
                                                    - minItems: 1
                                                      maxItems: 256
                                                      type: array
                                                      items:
                                                        minLength: 1
                                                        maxLength: 200
                                                        type: string
                                                    - additionalProperties: false
                                                      type: object
                                                      required:
                                                        - of
                                                        - index
                                                      properties:
                                                        of:
                                                          minItems: 1
                                                          maxItems: 256
                                                          type: array
                                                          items:
                                                            minLength: 1
                                                            maxLength: 200
                                                            type: string
                                                        index:
                                                          description: A number, or an expression such as "ceil(N / WG)".
                                                          anyOf:
                                                            - type: number
                                                            - type: boolean
                                                            - minLength: 1
                                                              maxLength: 4096
                                                              type: string
                                                offset:
                                                  description: A number, or an expression such as "ceil(N / WG)".
                                                  anyOf:
                                                    - type: number
                                                    - type: boolean
                                                    - minLength: 1
                                                      maxLength: 4096
                                                      type: string
                                                size:
                                                  description: A number, or an expression such as "ceil(N / WG)".
                                                  anyOf:
                                                    - type: number
                                                    - type: boolean
                                                    - minLength: 1
                                                      maxLength: 4096
                                                      type: string
                                        copy:
                                          description: "In place of workgroups: copies a buffer or a range to another buffer."
                                          additionalProperties: false
                                          type: object
                                          required:
                                            - from
                                            - to
                                          properties:
                                            from:
                                              anyOf:
                                                - minLength: 1
                                                  maxLength: 200
                                                  type: string
                                                - minItems: 1
                                                  maxItems: 256
                                                  type: array
                                                  items:
                                                    minLength: 1
                                                    maxLength: 200
                                                    type: string
                                                - additionalProperties: false
                                                  type: object
                                                  required:
                                                    - of
                                                    - index
                                                  properties:
                                                    of:
                                                      minItems: 1
                                                      maxItems: 256
                                                      type: array
                                                      items:
                                                        minLength: 1
                                                        maxLength: 200
                                                        type: string
                                                    index:
                                                      description: A number, or an expression such as "ceil(N / WG)".
                                                      anyOf:
                                                        - type: number
                                                        - type: boolean
                                                        - minLength: 1
                                                          maxLength: 4096
                                                          type: string
                                                - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                                  additionalProperties: false
                                                  type: object
                                                  required:
                                                    - buffer
                                                  properties:
                                                    buffer:
                                                      description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                                        index of its own.
                                                      anyOf:
                                                        - minLength: 1
                                                          maxLength: 200
                                                          type: string
                                                        - minItems: 1
                                                          maxItems: 256
                                                          type: array
                                                          items:
                                                            minLength: 1
                                                            maxLength: 200
                                                            type: string
                                                        - additionalProperties: false
                                                          type: object
                                                          required:
                                                            - of
                                                            - index
                                                          properties:
                                                            of:
                                                              minItems: 1
                                                              maxItems: 256
                                                              type: array
                                                              items:
                                                                minLength: 1
                                                                maxLength: 200
                                                                type: string
                                                            index:
                                                              description: A number, or an expression such as "ceil(N / WG)".
                                                              anyOf:
                                                                - type: number
                                                                - type: boolean
                                                                - minLength: 1
                                                                  maxLength: 4096
                                                                  type: string
                                                    offset:
                                                      description: A number, or an expression such as "ceil(N / WG)".
                                                      anyOf:
                                                        - type: number
                                                        - type: boolean
                                                        - minLength: 1
                                                          maxLength: 4096
                                                          type: string
                                                    size:
                                                      description: A number, or an expression such as "ceil(N / WG)".
                                                      anyOf:
                                                        - type: number
                                                        - type: boolean
                                                        - minLength: 1
                                                          maxLength: 4096
                                                          type: string
                                            to:
                                              anyOf:
                                                - minLength: 1
                                                  maxLength: 200
                                                  type: string
                                                - minItems: 1
                                                  maxItems: 256
                                                  type: array
                                                  items:
                                                    minLength: 1
                                                    maxLength: 200
                                                    type: string
                                                - additionalProperties: false
                                                  type: object
                                                  required:
                                                    - of
                                                    - index
                                                  properties:
                                                    of:
                                                      minItems: 1
                                                      maxItems: 256
                                                      type: array
                                                      items:
                                                        minLength: 1
                                                        maxLength: 200
                                                        type: string
                                                    index:
                                                      description: A number, or an expression such as "ceil(N / WG)".
                                                      anyOf:
                                                        - type: number
                                                        - type: boolean
                                                        - minLength: 1
                                                          maxLength: 4096
                                                          type: string
                                                - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                                  additionalProperties: false
                                                  type: object
                                                  required:
                                                    - buffer
                                                  properties:
                                                    buffer:
                                                      description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                                        index of its own.
                                                      anyOf:
                                                        - minLength: 1
                                                          maxLength: 200
                                                          type: string
                                                        - minItems: 1
                                                          maxItems: 256
                                                          type: array
                                                          items:
                                                            minLength: 1
                                                            maxLength: 200
                                                            type: string
                                                        - additionalProperties: false
                                                          type: object
                                                          required:
                                                            - of
                                                            - index
                                                          properties:
                                                            of:
                                                              minItems: 1
                                                              maxItems: 256
                                                              type: array
                                                              items:
                                                                minLength: 1
                                                                maxLength: 200
                                                                type: string
                                                            index:
                                                              description: A number, or an expression such as "ceil(N / WG)".
                                                              anyOf:
                                                                - type: number
                                                                - type: boolean
                                                                - minLength: 1
                                                                  maxLength: 4096
                                                                  type: string
                                                    offset:
                                                      description: A number, or an expression such as "ceil(N / WG)".
                                                      anyOf:
                                                        - type: number
                                                        - type: boolean
                                                        - minLength: 1
                                                          maxLength: 4096
                                                          type: string
                                                    size:
                                                      description: A number, or an expression such as "ceil(N / WG)".
                                                      anyOf:
                                                        - type: number
                                                        - type: boolean
                                                        - minLength: 1
                                                          maxLength: 4096
                                                          type: string
                                        bind:
                                          description: Variable name to buffer.
                                          additionalProperties:
                                            description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                              index of its own. Or a range of a buffer, or a view of a texture.
                                            anyOf:
                                              - minLength: 1
                                                maxLength: 200
                                                type: string
                                              - minItems: 1
                                                maxItems: 256
                                                type: array
                                                items:
                                                  minLength: 1
                                                  maxLength: 200
                                                  type: string
                                              - additionalProperties: false
                                                type: object
                                                required:
                                                  - of
                                                  - index
                                                properties:
                                                  of:
                                                    minItems: 1
                                                    maxItems: 256
                                                    type: array
                                                    items:
                                                      minLength: 1
                                                      maxLength: 200
                                                      type: string
                                                  index:
                                                    description: A number, or an expression such as "ceil(N / WG)".
                                                    anyOf:
                                                      - type: number
                                                      - type: boolean
                                                      - minLength: 1
                                                        maxLength: 4096
                                                        type: string
                                              - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                                                additionalProperties: false
                                                type: object
                                                required:
                                                  - buffer
                                                properties:
                                                  buffer:
                                                    description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                                      index of its own.
                                                    anyOf:
                                                      - minLength: 1
                                                        maxLength: 200
                                                        type: string
                                                      - minItems: 1
                                                        maxItems: 256
                                                        type: array
                                                        items:
                                                          minLength: 1
                                                          maxLength: 200
                                                          type: string
                                                      - additionalProperties: false
                                                        type: object
                                                        required:
                                                          - of
                                                          - index
                                                        properties:
                                                          of:
                                                            minItems: 1
                                                            maxItems: 256
                                                            type: array
                                                            items:
                                                              minLength: 1
                                                              maxLength: 200
                                                              type: string
                                                          index:
                                                            description: A number, or an expression such as "ceil(N / WG)".
                                                            anyOf:
                                                              - type: number
                                                              - type: boolean
                                                              - minLength: 1
                                                                maxLength: 4096
                                                                type: string
                                                  offset:
                                                    description: A number, or an expression such as "ceil(N / WG)".
                                                    anyOf:
                                                      - type: number
                                                      - type: boolean
                                                      - minLength: 1
                                                        maxLength: 4096
                                                        type: string
                                                  size:
                                                    description: A number, or an expression such as "ceil(N / WG)".
                                                    anyOf:
                                                      - type: number
                                                      - type: boolean
                                                      - minLength: 1
                                                        maxLength: 4096
                                                        type: string
                                              - description: Some levels and layers of a texture. By default, as many as the variable can take.
                                                additionalProperties: false
                                                type: object
                                                required:
                                                  - texture
                                                properties:
                                                  texture:
                                                    description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                                                      index of its own.
                                                    anyOf:
                                                      - minLength: 1
                                                        maxLength: 200
                                                        type: string
                                                      - minItems: 1
                                                        maxItems: 256
                                                        type: array
                                                        items:
                                                          minLength: 1
                                                          maxLength: 200
                                                          type: string
                                                      - additionalProperties: false
                                                        type: object
                                                        required:
                                                          - of
                                                          - index
                                                        properties:
                                                          of:
                                                            minItems: 1
                                                            maxItems: 256
                                                            type: array
                                                            items:
                                                              minLength: 1
                                                              maxLength: 200
                                                              type: string
                                                          index:
                                                            description: A number, or an expression such as "ceil(N / WG)".
                                                            anyOf:
                                                              - type: number
                                                              - type: boolean
                                                              - minLength: 1
                                                                maxLength: 4096
                                                                type: string
                                                  baseMipLevel:
                                                    description: A number, or an expression such as "ceil(N / WG)".
                                                    anyOf:
                                                      - type: number
                                                      - type: boolean
                                                      - minLength: 1
                                                        maxLength: 4096
                                                        type: string
                                                  mipLevelCount:
                                                    description: A number, or an expression such as "ceil(N / WG)".
                                                    anyOf:
                                                      - type: number
                                                      - type: boolean
                                                      - minLength: 1
                                                        maxLength: 4096
                                                        type: string
                                                  baseArrayLayer:
                                                    description: A number, or an expression such as "ceil(N / WG)".
                                                    anyOf:
                                                      - type: number
                                                      - type: boolean
                                                      - minLength: 1
                                                        maxLength: 4096
                                                        type: string
                                                  arrayLayerCount:
                                                    description: A number, or an expression such as "ceil(N / WG)".
                                                    anyOf:
                                                      - type: number
                                                      - type: boolean
                                                      - minLength: 1
                                                        maxLength: 4096
                                                        type: string
                                          type: object
                                        values:
                                          description: Variable name to a value of its own, in place of a buffer.
                                          additionalProperties: {}
                                          type: object
                                        repeat:
                                          description: How often to launch it. Its other fields see r, from 0.
                                          anyOf:
                                            - type: number
                                            - type: boolean
                                            - minLength: 1
                                              maxLength: 4096
                                              type: string
                                        as:
                                          minLength: 1
                                          maxLength: 200
                                          type: string
                                          description: Another name for r, which an inner repeat does not hide.
                                        setup:
                                          description: Run it once before the others, untimed. It may write only scratch.
                                          type: boolean
                  audit:
                    description: Default true. False skips the audit of the winner.
                    type: boolean
              throughput:
                additionalProperties: false
                type: object
                properties:
                  bytes:
                    description: A number, or an expression such as "ceil(N / WG)".
                    anyOf:
                      - type: number
                      - type: boolean
                      - minLength: 1
                        maxLength: 4096
                        type: string
                  flops:
                    description: A number, or an expression such as "ceil(N / WG)".
                    anyOf:
                      - type: number
                      - type: boolean
                      - minLength: 1
                        maxLength: 4096
                        type: string
                description: The work of one run, for stating rates.
        workload:
          additionalProperties: true
          description: In place of buffers and engines. GET /v1/workloads has the fields.
          type: object
          required:
            - name
          properties:
            name:
              minLength: 1
              maxLength: 200
              type: string
        floats:
          description: "Names whose whole values are written in the shader as floats, unless it needs an integer there. Default:
            those that the job writes with a point, as in 2.0."
          type: array
          items:
            type: string
        timing:
          additionalProperties: false
          type: object
          properties:
            strategy:
              anyOf:
                - type: string
                  enum:
                    - auto
                - type: string
                  enum:
                    - run-until-stable
                - type: string
                  enum:
                    - fixed-average
                - type: string
                  enum:
                    - halt
            warmupIterations:
              minimum: 0
              maximum: 100000
              description: Untimed runs before each round.
              type: integer
            rounds:
              minimum: 1
              maximum: 1000
              description: Each repeats the warm-up and the rule.
              type: integer
            coolDownPercent:
              minimum: 0
              maximum: 10000
              description: Sleep for this share of a batch's time.
              type: number
            cache:
              anyOf:
                - type: string
                  enum:
                    - hot
                - type: string
                  enum:
                    - cold
            timeoutSeconds:
              exclusiveMinimum: 0
              maximum: 604800
              description: "For one trial: compiling counts, waiting for the device does not."
              type: number
            statistic:
              anyOf:
                - type: string
                  enum:
                    - min
                - type: string
                  enum:
                    - mean
                - type: string
                  enum:
                    - median
                - type: string
                  enum:
                    - robust-mean
            maxIterations:
              minimum: 2
              maximum: 100000
              description: "run-until-stable: the most samples."
              type: integer
            windowSize:
              minimum: 2
              maximum: 100000
              description: "run-until-stable: how many of the latest samples must agree."
              type: integer
            stabilityThreshold:
              exclusiveMinimum: 0
              exclusiveMaximum: 1
              description: "run-until-stable: the bound on the window's coefficient of variation."
              type: number
            iterations:
              minimum: 1
              maximum: 100000
              description: "fixed-average: the number of samples."
              type: integer
            minRuns:
              minimum: 0
              maximum: 100000
              description: Go on until this many runs, whatever the maximums say.
              type: integer
            maxRuns:
              minimum: 1
              maximum: 100000
              description: Stop at this many runs, once the minimums are met.
              type: integer
            minSeconds:
              minimum: 0
              maximum: 604800
              type: number
            maxSeconds:
              exclusiveMinimum: 0
              type: number
        search:
          additionalProperties: false
          type: object
          properties:
            strategy:
              anyOf:
                - type: string
                  enum:
                    - auto
                - type: string
                  enum:
                    - exhaustive
                - type: string
                  enum:
                    - random
                - type: string
                  enum:
                    - descent
                - type: string
                  enum:
                    - genetic
                - type: string
                  enum:
                    - annealing
            maxTrials:
              minimum: 1
              description: For each case. Default 1000; no limit under exhaustive.
              type: integer
            maxSeconds:
              exclusiveMinimum: 0
              maximum: 604800
              description: "For the whole job. Default: no limit."
              type: number
            patience:
              minimum: 1
              description: "End after this many trials in a row that gain under 1 %. Default: 120 with rewrite, else no limit."
              type: integer
            seed:
              minimum: 0
              type: integer
            warmStart:
              description: "Default true: start from what earlier jobs of this name found."
              type: boolean
            restarts:
              additionalProperties: false
              type: object
              properties:
                minRuns:
                  minimum: 0
                  maximum: 100000
                  description: Go on until this many runs, whatever the maximums say.
                  type: integer
                maxRuns:
                  minimum: 1
                  maximum: 100000
                  description: Stop at this many runs, once the minimums are met.
                  type: integer
                minSeconds:
                  minimum: 0
                  maximum: 604800
                  type: number
                maxSeconds:
                  exclusiveMinimum: 0
                  type: number
              description: "descent: when to stop starting anew. A run is one descent."
            atLeastSeconds:
              exclusiveMinimum: 0
              maximum: 604800
              description: "descent: a preset that restarts for this long."
              type: number
            atLeastRestarts:
              minimum: 1
              maximum: 100000
              description: "descent: a preset that makes this many descents. The default, at 1."
              type: integer
            coupled:
              maxItems: 256
              description: "descent: pairs of parameters that may step together. Default: those that a restriction ties."
              type: array
              items:
                minItems: 2
                maxItems: 2
                type: array
                items:
                  minLength: 1
                  maxLength: 200
                  type: string
        only:
          minItems: 1
          maxItems: 64
          description: The engines to run.
          type: array
          items:
            minLength: 1
            maxLength: 200
            type: string
        target:
          description: "The device to ship on: WebGPU's defaults, or these over them. A config that needs more is unsupported."
          anyOf:
            - type: string
              enum:
                - default
            - additionalProperties: false
              type: object
              properties:
                limits:
                  maxProperties: 256
                  additionalProperties:
                    minimum: 0
                    type: integer
                  type: object
                features:
                  maxItems: 256
                  type: array
                  items:
                    minLength: 1
                    maxLength: 200
                    type: string
        defaultOnly:
          description: Run only the engines' defaults. Look-ups then do not learn of the job's winners.
          type: boolean
        maxScratchBytes:
          minimum: 0
          type: integer
        device:
          minLength: 1
          maxLength: 200
          type: string
          description: A device id, or part of a device's name.
        reuse:
          description: "Default true: a trial that was measured before is not run again."
          type: boolean
        keepOutputs:
          description: Keep the winner's output buffers for download.
          type: boolean
        priority:
          minimum: -1000000
          maximum: 1000000
          description: Higher first.
          type: integer
        labels:
          description: Free tags. A map is filtered by "key" or "key=value".
          anyOf:
            - maxItems: 64
              type: array
              items:
                minLength: 1
                maxLength: 200
                type: string
            - maxProperties: 64
              additionalProperties:
                maxLength: 200
                type: string
              type: object
        callbackUrl:
          maxLength: 2000
          description: Gets a signed POST at the job's end. The operator must allow its host.
          type: string
    Job:
      additionalProperties: false
      type: object
      required:
        - id
        - name
        - status
        - problem
        - priority
        - labels
        - createdAt
        - verification
        - progress
        - engines
        - warnings
      properties:
        id:
          type: string
        name:
          type: string
        status:
          anyOf:
            - type: string
              enum:
                - queued
            - type: string
              enum:
                - running
            - type: string
              enum:
                - succeeded
            - type: string
              enum:
                - failed
            - type: string
              enum:
                - cancelled
        problem:
          maxProperties: 256
          additionalProperties:
            anyOf:
              - type: number
              - type: boolean
              - maxLength: 1048576
                type: string
          type: object
        priority:
          type: integer
        labels:
          description: Free tags. A map is filtered by "key" or "key=value".
          anyOf:
            - maxItems: 64
              type: array
              items:
                minLength: 1
                maxLength: 200
                type: string
            - maxProperties: 64
              additionalProperties:
                maxLength: 200
                type: string
              type: object
        requestedDevice:
          type: string
        createdAt:
          format: date-time
          type: string
        startedAt:
          format: date-time
          type: string
        finishedAt:
          format: date-time
          type: string
        trialsClearedAt:
          format: date-time
          description: Since then, only its winning and leading trials are kept.
          type: string
        verification:
          anyOf:
            - type: string
              enum:
                - expected
            - type: string
              enum:
                - reference
            - type: string
              enum:
                - baseline
            - type: string
              enum:
                - none
        device:
          additionalProperties: false
          type: object
          required:
            - id
            - name
            - software
            - driver
            - timer
          properties:
            id:
              type: string
            name:
              type: string
            software:
              type: boolean
            driver:
              type: string
            timer:
              description: wall-clock where the device has no timestamps.
              anyOf:
                - type: string
                  enum:
                    - timestamp
                - type: string
                  enum:
                    - wall-clock
        progress:
          additionalProperties: false
          type: object
          required:
            - space
            - planned
            - done
            - failed
            - reused
          properties:
            space:
              description: Allowed configs, over all engines that run.
              type: number
            estimated:
              description: True where space is an estimate.
              type: boolean
            planned:
              description: How many trials the space and the budget allow.
              type: number
            done:
              description: Trials that have ended, failed ones included.
              type: integer
            failed:
              type: integer
            reused:
              type: integer
            etaSeconds:
              type: number
            casesDone:
              type: integer
            position:
              description: Where descent stands between the bounds of its restarts.
              type: string
        best:
          additionalProperties: false
          type: object
          required:
            - engine
            - config
            - timeMs
          properties:
            engine:
              type: string
            config:
              maxProperties: 256
              additionalProperties:
                anyOf:
                  - type: number
                  - type: boolean
                  - maxLength: 1048576
                    type: string
              type: object
            timeMs:
              type: number
            uncertaintyMs:
              description: Half the width of a 95 % interval around timeMs.
              type: number
            requires:
              description: What a config needs beyond WebGPU's defaults.
              additionalProperties: false
              type: object
              required:
                - limits
                - features
              properties:
                limits:
                  description: For requiredLimits.
                  additionalProperties:
                    type: number
                  type: object
                features:
                  description: For requiredFeatures.
                  type: array
                  items:
                    type: string
                languageFeatures:
                  description: To look for in wgslLanguageFeatures. They need no request.
                  type: array
                  items:
                    type: string
                unknown:
                  description: Limits whose use could not be read from the source.
                  type: array
                  items:
                    type: string
            audit:
              additionalProperties: false
              type: object
              required:
                - warnings
                - sampled
              properties:
                warnings:
                  description: Its hazards, and what could not be audited. The job's warnings have them too.
                  type: array
                  items:
                    additionalProperties: false
                    type: object
                    required:
                      - code
                      - message
                    properties:
                      code:
                        type: string
                      message:
                        type: string
                sampled:
                  description: True where races were sought on only a part of its accesses.
                  type: boolean
            speedup:
              description: The default config's time over this one's. Exactly 1 where no gain is sure.
              type: number
            ties:
              description: Configs that the samples cannot tell from this one.
              type: array
              items:
                additionalProperties: false
                type: object
                required:
                  - engine
                  - config
                  - timeMs
                properties:
                  engine:
                    type: string
                  config:
                    maxProperties: 256
                    additionalProperties:
                      anyOf:
                        - type: number
                        - type: boolean
                        - maxLength: 1048576
                          type: string
                    type: object
                  timeMs:
                    type: number
                  uncertaintyMs:
                    description: Half the width of a 95 % interval around timeMs.
                    type: number
            gbPerSecond:
              description: With throughput.bytes.
              type: number
            tflops:
              description: With throughput.flops.
              type: number
            meanShare:
              description: "With cases: its mean speed relative to the default, or else to each case's best."
              type: number
            worstShare:
              description: "With cases: the lowest of those relative speeds."
              type: number
        engines:
          description: In submitted order.
          type: array
          items:
            additionalProperties: false
            type: object
            required:
              - name
              - rank
              - failed
            properties:
              name:
                type: string
              rank:
                description: Null where the engine has no ok trial.
                anyOf:
                  - type: integer
                  - type: "null"
              best:
                additionalProperties: false
                type: object
                required:
                  - engine
                  - config
                  - timeMs
                properties:
                  engine:
                    type: string
                  config:
                    maxProperties: 256
                    additionalProperties:
                      anyOf:
                        - type: number
                        - type: boolean
                        - maxLength: 1048576
                          type: string
                    type: object
                  timeMs:
                    type: number
                  uncertaintyMs:
                    description: Half the width of a 95 % interval around timeMs.
                    type: number
                  requires:
                    description: What a config needs beyond WebGPU's defaults.
                    additionalProperties: false
                    type: object
                    required:
                      - limits
                      - features
                    properties:
                      limits:
                        description: For requiredLimits.
                        additionalProperties:
                          type: number
                        type: object
                      features:
                        description: For requiredFeatures.
                        type: array
                        items:
                          type: string
                      languageFeatures:
                        description: To look for in wgslLanguageFeatures. They need no request.
                        type: array
                        items:
                          type: string
                      unknown:
                        description: Limits whose use could not be read from the source.
                        type: array
                        items:
                          type: string
                  audit:
                    additionalProperties: false
                    type: object
                    required:
                      - warnings
                      - sampled
                    properties:
                      warnings:
                        description: Its hazards, and what could not be audited. The job's warnings have them too.
                        type: array
                        items:
                          additionalProperties: false
                          type: object
                          required:
                            - code
                            - message
                          properties:
                            code:
                              type: string
                            message:
                              type: string
                      sampled:
                        description: True where races were sought on only a part of its accesses.
                        type: boolean
                  speedup:
                    description: The default config's time over this one's. Exactly 1 where no gain is sure.
                    type: number
                  ties:
                    description: Configs that the samples cannot tell from this one.
                    type: array
                    items:
                      additionalProperties: false
                      type: object
                      required:
                        - engine
                        - config
                        - timeMs
                      properties:
                        engine:
                          type: string
                        config:
                          maxProperties: 256
                          additionalProperties:
                            anyOf:
                              - type: number
                              - type: boolean
                              - maxLength: 1048576
                                type: string
                          type: object
                        timeMs:
                          type: number
                        uncertaintyMs:
                          description: Half the width of a 95 % interval around timeMs.
                          type: number
                  gbPerSecond:
                    description: With throughput.bytes.
                    type: number
                  tflops:
                    description: With throughput.flops.
                    type: number
                  meanShare:
                    description: "With cases: its mean speed relative to the default, or else to each case's best."
                    type: number
                  worstShare:
                    description: "With cases: the lowest of those relative speeds."
                    type: number
              failed:
                type: integer
        cases:
          type: array
          items:
            additionalProperties: false
            type: object
            required:
              - problem
            properties:
              problem:
                maxProperties: 256
                additionalProperties:
                  anyOf:
                    - type: number
                    - type: boolean
                    - maxLength: 1048576
                      type: string
                type: object
              shortened:
                description: Its problem lacks the values that all cases share, and long texts are cut. /spec has them.
                type: boolean
              best:
                additionalProperties: false
                type: object
                required:
                  - engine
                  - config
                  - timeMs
                properties:
                  engine:
                    type: string
                  config:
                    maxProperties: 256
                    additionalProperties:
                      anyOf:
                        - type: number
                        - type: boolean
                        - maxLength: 1048576
                          type: string
                    type: object
                  timeMs:
                    type: number
                  uncertaintyMs:
                    description: Half the width of a 95 % interval around timeMs.
                    type: number
                  requires:
                    description: What a config needs beyond WebGPU's defaults.
                    additionalProperties: false
                    type: object
                    required:
                      - limits
                      - features
                    properties:
                      limits:
                        description: For requiredLimits.
                        additionalProperties:
                          type: number
                        type: object
                      features:
                        description: For requiredFeatures.
                        type: array
                        items:
                          type: string
                      languageFeatures:
                        description: To look for in wgslLanguageFeatures. They need no request.
                        type: array
                        items:
                          type: string
                      unknown:
                        description: Limits whose use could not be read from the source.
                        type: array
                        items:
                          type: string
                  audit:
                    additionalProperties: false
                    type: object
                    required:
                      - warnings
                      - sampled
                    properties:
                      warnings:
                        description: Its hazards, and what could not be audited. The job's warnings have them too.
                        type: array
                        items:
                          additionalProperties: false
                          type: object
                          required:
                            - code
                            - message
                          properties:
                            code:
                              type: string
                            message:
                              type: string
                      sampled:
                        description: True where races were sought on only a part of its accesses.
                        type: boolean
                  speedup:
                    description: The default config's time over this one's. Exactly 1 where no gain is sure.
                    type: number
                  ties:
                    description: Configs that the samples cannot tell from this one.
                    type: array
                    items:
                      additionalProperties: false
                      type: object
                      required:
                        - engine
                        - config
                        - timeMs
                      properties:
                        engine:
                          type: string
                        config:
                          maxProperties: 256
                          additionalProperties:
                            anyOf:
                              - type: number
                              - type: boolean
                              - maxLength: 1048576
                                type: string
                          type: object
                        timeMs:
                          type: number
                        uncertaintyMs:
                          description: Half the width of a 95 % interval around timeMs.
                          type: number
                  gbPerSecond:
                    description: With throughput.bytes.
                    type: number
                  tflops:
                    description: With throughput.flops.
                    type: number
                  meanShare:
                    description: "With cases: its mean speed relative to the default, or else to each case's best."
                    type: number
                  worstShare:
                    description: "With cases: the lowest of those relative speeds."
                    type: number
              common:
                description: How the job's best does in this case.
                additionalProperties: false
                type: object
                required:
                  - timeMs
                  - share
                properties:
                  timeMs:
                    type: number
                  share:
                    type: number
              hostGbPerSecond:
                description: "With a timed host check: the same work on the host."
                type: number
              error:
                additionalProperties: false
                type: object
                required:
                  - code
                  - message
                properties:
                  code:
                    type: string
                  message:
                    type: string
        parts:
          description: With several, the job has no best or engines of its own.
          type: array
          items:
            additionalProperties: false
            type: object
            required:
              - name
              - engines
            properties:
              name:
                type: string
              best:
                additionalProperties: false
                type: object
                required:
                  - engine
                  - config
                  - timeMs
                properties:
                  engine:
                    type: string
                  config:
                    maxProperties: 256
                    additionalProperties:
                      anyOf:
                        - type: number
                        - type: boolean
                        - maxLength: 1048576
                          type: string
                    type: object
                  timeMs:
                    type: number
                  uncertaintyMs:
                    description: Half the width of a 95 % interval around timeMs.
                    type: number
                  requires:
                    description: What a config needs beyond WebGPU's defaults.
                    additionalProperties: false
                    type: object
                    required:
                      - limits
                      - features
                    properties:
                      limits:
                        description: For requiredLimits.
                        additionalProperties:
                          type: number
                        type: object
                      features:
                        description: For requiredFeatures.
                        type: array
                        items:
                          type: string
                      languageFeatures:
                        description: To look for in wgslLanguageFeatures. They need no request.
                        type: array
                        items:
                          type: string
                      unknown:
                        description: Limits whose use could not be read from the source.
                        type: array
                        items:
                          type: string
                  audit:
                    additionalProperties: false
                    type: object
                    required:
                      - warnings
                      - sampled
                    properties:
                      warnings:
                        description: Its hazards, and what could not be audited. The job's warnings have them too.
                        type: array
                        items:
                          additionalProperties: false
                          type: object
                          required:
                            - code
                            - message
                          properties:
                            code:
                              type: string
                            message:
                              type: string
                      sampled:
                        description: True where races were sought on only a part of its accesses.
                        type: boolean
                  speedup:
                    description: The default config's time over this one's. Exactly 1 where no gain is sure.
                    type: number
                  ties:
                    description: Configs that the samples cannot tell from this one.
                    type: array
                    items:
                      additionalProperties: false
                      type: object
                      required:
                        - engine
                        - config
                        - timeMs
                      properties:
                        engine:
                          type: string
                        config:
                          maxProperties: 256
                          additionalProperties:
                            anyOf:
                              - type: number
                              - type: boolean
                              - maxLength: 1048576
                                type: string
                          type: object
                        timeMs:
                          type: number
                        uncertaintyMs:
                          description: Half the width of a 95 % interval around timeMs.
                          type: number
                  gbPerSecond:
                    description: With throughput.bytes.
                    type: number
                  tflops:
                    description: With throughput.flops.
                    type: number
                  meanShare:
                    description: "With cases: its mean speed relative to the default, or else to each case's best."
                    type: number
                  worstShare:
                    description: "With cases: the lowest of those relative speeds."
                    type: number
              engines:
                type: array
                items:
                  additionalProperties: false
                  type: object
                  required:
                    - name
                    - rank
                    - failed
                  properties:
                    name:
                      type: string
                    rank:
                      description: Null where the engine has no ok trial.
                      anyOf:
                        - type: integer
                        - type: "null"
                    best:
                      additionalProperties: false
                      type: object
                      required:
                        - engine
                        - config
                        - timeMs
                      properties:
                        engine:
                          type: string
                        config:
                          maxProperties: 256
                          additionalProperties:
                            anyOf:
                              - type: number
                              - type: boolean
                              - maxLength: 1048576
                                type: string
                          type: object
                        timeMs:
                          type: number
                        uncertaintyMs:
                          description: Half the width of a 95 % interval around timeMs.
                          type: number
                        requires:
                          description: What a config needs beyond WebGPU's defaults.
                          additionalProperties: false
                          type: object
                          required:
                            - limits
                            - features
                          properties:
                            limits:
                              description: For requiredLimits.
                              additionalProperties:
                                type: number
                              type: object
                            features:
                              description: For requiredFeatures.
                              type: array
                              items:
                                type: string
                            languageFeatures:
                              description: To look for in wgslLanguageFeatures. They need no request.
                              type: array
                              items:
                                type: string
                            unknown:
                              description: Limits whose use could not be read from the source.
                              type: array
                              items:
                                type: string
                        audit:
                          additionalProperties: false
                          type: object
                          required:
                            - warnings
                            - sampled
                          properties:
                            warnings:
                              description: Its hazards, and what could not be audited. The job's warnings have them too.
                              type: array
                              items:
                                additionalProperties: false
                                type: object
                                required:
                                  - code
                                  - message
                                properties:
                                  code:
                                    type: string
                                  message:
                                    type: string
                            sampled:
                              description: True where races were sought on only a part of its accesses.
                              type: boolean
                        speedup:
                          description: The default config's time over this one's. Exactly 1 where no gain is sure.
                          type: number
                        ties:
                          description: Configs that the samples cannot tell from this one.
                          type: array
                          items:
                            additionalProperties: false
                            type: object
                            required:
                              - engine
                              - config
                              - timeMs
                            properties:
                              engine:
                                type: string
                              config:
                                maxProperties: 256
                                additionalProperties:
                                  anyOf:
                                    - type: number
                                    - type: boolean
                                    - maxLength: 1048576
                                      type: string
                                type: object
                              timeMs:
                                type: number
                              uncertaintyMs:
                                description: Half the width of a 95 % interval around timeMs.
                                type: number
                        gbPerSecond:
                          description: With throughput.bytes.
                          type: number
                        tflops:
                          description: With throughput.flops.
                          type: number
                        meanShare:
                          description: "With cases: its mean speed relative to the default, or else to each case's best."
                          type: number
                        worstShare:
                          description: "With cases: the lowest of those relative speeds."
                          type: number
                    failed:
                      type: integer
              cases:
                type: array
                items:
                  additionalProperties: false
                  type: object
                  required:
                    - problem
                  properties:
                    problem:
                      maxProperties: 256
                      additionalProperties:
                        anyOf:
                          - type: number
                          - type: boolean
                          - maxLength: 1048576
                            type: string
                      type: object
                    shortened:
                      description: Its problem lacks the values that all cases share, and long texts are cut. /spec has them.
                      type: boolean
                    best:
                      additionalProperties: false
                      type: object
                      required:
                        - engine
                        - config
                        - timeMs
                      properties:
                        engine:
                          type: string
                        config:
                          maxProperties: 256
                          additionalProperties:
                            anyOf:
                              - type: number
                              - type: boolean
                              - maxLength: 1048576
                                type: string
                          type: object
                        timeMs:
                          type: number
                        uncertaintyMs:
                          description: Half the width of a 95 % interval around timeMs.
                          type: number
                        requires:
                          description: What a config needs beyond WebGPU's defaults.
                          additionalProperties: false
                          type: object
                          required:
                            - limits
                            - features
                          properties:
                            limits:
                              description: For requiredLimits.
                              additionalProperties:
                                type: number
                              type: object
                            features:
                              description: For requiredFeatures.
                              type: array
                              items:
                                type: string
                            languageFeatures:
                              description: To look for in wgslLanguageFeatures. They need no request.
                              type: array
                              items:
                                type: string
                            unknown:
                              description: Limits whose use could not be read from the source.
                              type: array
                              items:
                                type: string
                        audit:
                          additionalProperties: false
                          type: object
                          required:
                            - warnings
                            - sampled
                          properties:
                            warnings:
                              description: Its hazards, and what could not be audited. The job's warnings have them too.
                              type: array
                              items:
                                additionalProperties: false
                                type: object
                                required:
                                  - code
                                  - message
                                properties:
                                  code:
                                    type: string
                                  message:
                                    type: string
                            sampled:
                              description: True where races were sought on only a part of its accesses.
                              type: boolean
                        speedup:
                          description: The default config's time over this one's. Exactly 1 where no gain is sure.
                          type: number
                        ties:
                          description: Configs that the samples cannot tell from this one.
                          type: array
                          items:
                            additionalProperties: false
                            type: object
                            required:
                              - engine
                              - config
                              - timeMs
                            properties:
                              engine:
                                type: string
                              config:
                                maxProperties: 256
                                additionalProperties:
                                  anyOf:
                                    - type: number
                                    - type: boolean
                                    - maxLength: 1048576
                                      type: string
                                type: object
                              timeMs:
                                type: number
                              uncertaintyMs:
                                description: Half the width of a 95 % interval around timeMs.
                                type: number
                        gbPerSecond:
                          description: With throughput.bytes.
                          type: number
                        tflops:
                          description: With throughput.flops.
                          type: number
                        meanShare:
                          description: "With cases: its mean speed relative to the default, or else to each case's best."
                          type: number
                        worstShare:
                          description: "With cases: the lowest of those relative speeds."
                          type: number
                    common:
                      description: How the job's best does in this case.
                      additionalProperties: false
                      type: object
                      required:
                        - timeMs
                        - share
                      properties:
                        timeMs:
                          type: number
                        share:
                          type: number
                    hostGbPerSecond:
                      description: "With a timed host check: the same work on the host."
                      type: number
                    error:
                      additionalProperties: false
                      type: object
                      required:
                        - code
                        - message
                      properties:
                        code:
                          type: string
                        message:
                          type: string
              error:
                additionalProperties: false
                type: object
                required:
                  - code
                  - message
                properties:
                  code:
                    type: string
                  message:
                    type: string
        warnings:
          type: array
          items:
            additionalProperties: false
            type: object
            required:
              - code
              - message
            properties:
              code:
                type: string
              message:
                type: string
        error:
          additionalProperties: false
          type: object
          required:
            - code
            - message
          properties:
            code:
              type: string
            message:
              type: string
        phasesMs:
          description: Wall time by phase. Phases overlap, so they add up to more than total.
          additionalProperties:
            type: number
          type: object
        timers:
          description: Time on the device's clock, by timer.
          additionalProperties:
            additionalProperties: false
            type: object
            required:
              - ms
              - runs
            properties:
              ms:
                type: number
              runs:
                type: integer
          type: object
        retakes:
          description: Batches of samples that the clock guard took again.
          type: integer
        compiles:
          description: Shaders compiled. Configs and cases with the same one share it.
          type: integer
    Trial:
      additionalProperties: false
      type: object
      required:
        - engine
        - config
        - status
        - samplesMs
        - converged
        - compileMs
      properties:
        engine:
          type: string
        config:
          maxProperties: 256
          additionalProperties:
            anyOf:
              - type: number
              - type: boolean
              - maxLength: 1048576
                type: string
          type: object
        part:
          type: string
        case:
          description: Its position in the job's cases.
          type: integer
        status:
          anyOf:
            - type: string
              enum:
                - ok
            - type: string
              enum:
                - unsupported
            - type: string
              enum:
                - compile-error
            - type: string
              enum:
                - runtime-error
            - type: string
              enum:
                - wrong-result
            - type: string
              enum:
                - timeout
            - type: string
              enum:
                - device-lost
        timeMs:
          description: The job's statistic of the samples. Only where ok.
          type: number
        uncertaintyMs:
          description: Half the width of a 95 % interval around timeMs.
          type: number
        samplesMs:
          description: In order, warm-up left out.
          type: array
          items:
            type: number
        converged:
          type: boolean
        dropped:
          description: Its timing stopped early, as it was not among the leaders.
          type: boolean
        finalist:
          description: Its samples come from the interleaved finals.
          type: boolean
        finalsId:
          description: The same for trials whose samples come from the same rounds, and so are paired.
          type: string
        runsPerSample:
          description: How many runs shared a timed span, where several did.
          type: integer
        slowdown:
          description: How slow the sentinel was, where drift could not be avoided.
          type: number
        reusedFrom:
          description: The job that it was taken from, rather than run.
          type: string
        measuredOn:
          description: The device's id, where a long job was distributed to another.
          type: string
        compileMs:
          type: number
        requires:
          description: What a config needs beyond WebGPU's defaults.
          additionalProperties: false
          type: object
          required:
            - limits
            - features
          properties:
            limits:
              description: For requiredLimits.
              additionalProperties:
                type: number
              type: object
            features:
              description: For requiredFeatures.
              type: array
              items:
                type: string
            languageFeatures:
              description: To look for in wgslLanguageFeatures. They need no request.
              type: array
              items:
                type: string
            unknown:
              description: Limits whose use could not be read from the source.
              type: array
              items:
                type: string
        error:
          additionalProperties: false
          type: object
          required:
            - message
          properties:
            message:
              type: string
            cause:
              description: Why the status is wrong-result.
              anyOf:
                - type: string
                  enum:
                    - mismatch
                - type: string
                  enum:
                    - out-of-bounds
                - type: string
                  enum:
                    - unstable
            file:
              description: The included file that the line is in, or else the sourceName.
              type: string
            line:
              description: In the source as submitted, from 1.
              type: integer
            column:
              type: integer
            sourceLine:
              description: The text of that line.
              type: string
            limit:
              description: The name of the limit that was passed.
              type: string
            value:
              description: The limit's value.
              type: number
            requested:
              description: The value asked for.
              type: number
            feature:
              description: The feature that the device or the target lacks.
              type: string
            buffer:
              type: string
            variable:
              description: The shader's variable that is overrun or raced on.
              type: string
            length:
              description: "With out-of-bounds: the length that index is past."
              type: integer
            index:
              description: The first element that differs, or the lowest index out of bounds.
              type: integer
            member:
              description: In a struct, the name of that element's member.
              type: string
            texel:
              description: In a texture, that element's coordinates.
              type: array
              items:
                type: integer
            channel:
              description: "In a texture, its channel: r, g, b, a, or * for a packed texel."
              type: string
            mipLevel:
              description: In a texture that has several, its level.
              type: integer
            got:
              anyOf:
                - type: number
                - type: string
                  enum:
                    - NaN
                - type: string
                  enum:
                    - Infinity
                - type: string
                  enum:
                    - -Infinity
                - type: string
                  enum:
                    - "-0"
            want:
              anyOf:
                - type: number
                - type: string
                  enum:
                    - NaN
                - type: string
                  enum:
                    - Infinity
                - type: string
                  enum:
                    - -Infinity
                - type: string
                  enum:
                    - "-0"
            mismatches:
              type: integer
            maxError:
              description: The largest absolute error among them. "Infinity" where one is a NaN or an infinity.
              anyOf:
                - type: number
                - type: string
                  enum:
                    - NaN
                - type: string
                  enum:
                    - Infinity
                - type: string
                  enum:
                    - -Infinity
                - type: string
                  enum:
                    - "-0"
            passingTolerance:
              description: "After a near miss: the output would pass with either of these as its own."
              additionalProperties: false
              type: object
              required:
                - atol
              properties:
                atol:
                  type: number
                rtol:
                  type: number
            outvotedBy:
              description: "On a first baseline that other configs outvoted: the baseline that replaced it."
              additionalProperties: false
              type: object
              required:
                - engine
                - config
              properties:
                engine:
                  type: string
                config:
                  maxProperties: 256
                  additionalProperties:
                    anyOf:
                      - type: number
                      - type: boolean
                      - maxLength: 1048576
                        type: string
                  type: object
            iteration:
              description: The timed run that failed, from 0.
              type: integer
    Failure:
      additionalProperties: false
      type: object
      required:
        - jobId
        - name
        - device
        - engine
        - config
        - status
        - samplesMs
        - converged
        - compileMs
      properties:
        jobId:
          type: string
        name:
          description: The job's name.
          type: string
        device:
          description: The device's id.
          type: string
        engine:
          type: string
        config:
          maxProperties: 256
          additionalProperties:
            anyOf:
              - type: number
              - type: boolean
              - maxLength: 1048576
                type: string
          type: object
        part:
          type: string
        case:
          description: Its position in the job's cases.
          type: integer
        status:
          anyOf:
            - type: string
              enum:
                - ok
            - type: string
              enum:
                - unsupported
            - type: string
              enum:
                - compile-error
            - type: string
              enum:
                - runtime-error
            - type: string
              enum:
                - wrong-result
            - type: string
              enum:
                - timeout
            - type: string
              enum:
                - device-lost
        timeMs:
          description: The job's statistic of the samples. Only where ok.
          type: number
        uncertaintyMs:
          description: Half the width of a 95 % interval around timeMs.
          type: number
        samplesMs:
          description: In order, warm-up left out.
          type: array
          items:
            type: number
        converged:
          type: boolean
        dropped:
          description: Its timing stopped early, as it was not among the leaders.
          type: boolean
        finalist:
          description: Its samples come from the interleaved finals.
          type: boolean
        finalsId:
          description: The same for trials whose samples come from the same rounds, and so are paired.
          type: string
        runsPerSample:
          description: How many runs shared a timed span, where several did.
          type: integer
        slowdown:
          description: How slow the sentinel was, where drift could not be avoided.
          type: number
        reusedFrom:
          description: The job that it was taken from, rather than run.
          type: string
        measuredOn:
          description: The device's id, where a long job was distributed to another.
          type: string
        compileMs:
          type: number
        requires:
          description: What a config needs beyond WebGPU's defaults.
          additionalProperties: false
          type: object
          required:
            - limits
            - features
          properties:
            limits:
              description: For requiredLimits.
              additionalProperties:
                type: number
              type: object
            features:
              description: For requiredFeatures.
              type: array
              items:
                type: string
            languageFeatures:
              description: To look for in wgslLanguageFeatures. They need no request.
              type: array
              items:
                type: string
            unknown:
              description: Limits whose use could not be read from the source.
              type: array
              items:
                type: string
        error:
          additionalProperties: false
          type: object
          required:
            - message
          properties:
            message:
              type: string
            cause:
              description: Why the status is wrong-result.
              anyOf:
                - type: string
                  enum:
                    - mismatch
                - type: string
                  enum:
                    - out-of-bounds
                - type: string
                  enum:
                    - unstable
            file:
              description: The included file that the line is in, or else the sourceName.
              type: string
            line:
              description: In the source as submitted, from 1.
              type: integer
            column:
              type: integer
            sourceLine:
              description: The text of that line.
              type: string
            limit:
              description: The name of the limit that was passed.
              type: string
            value:
              description: The limit's value.
              type: number
            requested:
              description: The value asked for.
              type: number
            feature:
              description: The feature that the device or the target lacks.
              type: string
            buffer:
              type: string
            variable:
              description: The shader's variable that is overrun or raced on.
              type: string
            length:
              description: "With out-of-bounds: the length that index is past."
              type: integer
            index:
              description: The first element that differs, or the lowest index out of bounds.
              type: integer
            member:
              description: In a struct, the name of that element's member.
              type: string
            texel:
              description: In a texture, that element's coordinates.
              type: array
              items:
                type: integer
            channel:
              description: "In a texture, its channel: r, g, b, a, or * for a packed texel."
              type: string
            mipLevel:
              description: In a texture that has several, its level.
              type: integer
            got:
              anyOf:
                - type: number
                - type: string
                  enum:
                    - NaN
                - type: string
                  enum:
                    - Infinity
                - type: string
                  enum:
                    - -Infinity
                - type: string
                  enum:
                    - "-0"
            want:
              anyOf:
                - type: number
                - type: string
                  enum:
                    - NaN
                - type: string
                  enum:
                    - Infinity
                - type: string
                  enum:
                    - -Infinity
                - type: string
                  enum:
                    - "-0"
            mismatches:
              type: integer
            maxError:
              description: The largest absolute error among them. "Infinity" where one is a NaN or an infinity.
              anyOf:
                - type: number
                - type: string
                  enum:
                    - NaN
                - type: string
                  enum:
                    - Infinity
                - type: string
                  enum:
                    - -Infinity
                - type: string
                  enum:
                    - "-0"
            passingTolerance:
              description: "After a near miss: the output would pass with either of these as its own."
              additionalProperties: false
              type: object
              required:
                - atol
              properties:
                atol:
                  type: number
                rtol:
                  type: number
            outvotedBy:
              description: "On a first baseline that other configs outvoted: the baseline that replaced it."
              additionalProperties: false
              type: object
              required:
                - engine
                - config
              properties:
                engine:
                  type: string
                config:
                  maxProperties: 256
                  additionalProperties:
                    anyOf:
                      - type: number
                      - type: boolean
                      - maxLength: 1048576
                        type: string
                  type: object
            iteration:
              description: The timed run that failed, from 0.
              type: integer
    FailureGroup:
      additionalProperties: false
      type: object
      required:
        - name
        - engine
        - status
        - cause
        - count
        - shared
        - values
        - example
      properties:
        name:
          description: The jobs' name.
          type: string
        engine:
          type: string
        status:
          anyOf:
            - type: string
              enum:
                - ok
            - type: string
              enum:
                - unsupported
            - type: string
              enum:
                - compile-error
            - type: string
              enum:
                - runtime-error
            - type: string
              enum:
                - wrong-result
            - type: string
              enum:
                - timeout
            - type: string
              enum:
                - device-lost
        cause:
          type: string
        count:
          type: integer
        shared:
          description: The parameter values that all of them have.
          additionalProperties:
            anyOf:
              - type: number
              - type: boolean
              - maxLength: 1048576
                type: string
          type: object
        values:
          description: The values among them, of each parameter that has few.
          additionalProperties:
            type: array
            items:
              anyOf:
                - type: number
                - type: boolean
                - maxLength: 1048576
                  type: string
          type: object
        maxErrors:
          description: "For mismatches: the range of the trials' maxError."
          additionalProperties: false
          type: object
          required:
            - least
            - most
          properties:
            least:
              anyOf:
                - type: number
                - type: string
                  enum:
                    - NaN
                - type: string
                  enum:
                    - Infinity
                - type: string
                  enum:
                    - -Infinity
                - type: string
                  enum:
                    - "-0"
            most:
              anyOf:
                - type: number
                - type: string
                  enum:
                    - NaN
                - type: string
                  enum:
                    - Infinity
                - type: string
                  enum:
                    - -Infinity
                - type: string
                  enum:
                    - "-0"
        passingTolerance:
          description: "After a near miss: the output would pass with either of these as its own."
          additionalProperties: false
          type: object
          required:
            - atol
          properties:
            atol:
              type: number
            rtol:
              type: number
        example:
          additionalProperties: false
          type: object
          required:
            - jobId
            - name
            - device
            - engine
            - config
            - status
            - samplesMs
            - converged
            - compileMs
          properties:
            jobId:
              type: string
            name:
              description: The job's name.
              type: string
            device:
              description: The device's id.
              type: string
            engine:
              type: string
            config:
              maxProperties: 256
              additionalProperties:
                anyOf:
                  - type: number
                  - type: boolean
                  - maxLength: 1048576
                    type: string
              type: object
            part:
              type: string
            case:
              description: Its position in the job's cases.
              type: integer
            status:
              anyOf:
                - type: string
                  enum:
                    - ok
                - type: string
                  enum:
                    - unsupported
                - type: string
                  enum:
                    - compile-error
                - type: string
                  enum:
                    - runtime-error
                - type: string
                  enum:
                    - wrong-result
                - type: string
                  enum:
                    - timeout
                - type: string
                  enum:
                    - device-lost
            timeMs:
              description: The job's statistic of the samples. Only where ok.
              type: number
            uncertaintyMs:
              description: Half the width of a 95 % interval around timeMs.
              type: number
            samplesMs:
              description: In order, warm-up left out.
              type: array
              items:
                type: number
            converged:
              type: boolean
            dropped:
              description: Its timing stopped early, as it was not among the leaders.
              type: boolean
            finalist:
              description: Its samples come from the interleaved finals.
              type: boolean
            finalsId:
              description: The same for trials whose samples come from the same rounds, and so are paired.
              type: string
            runsPerSample:
              description: How many runs shared a timed span, where several did.
              type: integer
            slowdown:
              description: How slow the sentinel was, where drift could not be avoided.
              type: number
            reusedFrom:
              description: The job that it was taken from, rather than run.
              type: string
            measuredOn:
              description: The device's id, where a long job was distributed to another.
              type: string
            compileMs:
              type: number
            requires:
              description: What a config needs beyond WebGPU's defaults.
              additionalProperties: false
              type: object
              required:
                - limits
                - features
              properties:
                limits:
                  description: For requiredLimits.
                  additionalProperties:
                    type: number
                  type: object
                features:
                  description: For requiredFeatures.
                  type: array
                  items:
                    type: string
                languageFeatures:
                  description: To look for in wgslLanguageFeatures. They need no request.
                  type: array
                  items:
                    type: string
                unknown:
                  description: Limits whose use could not be read from the source.
                  type: array
                  items:
                    type: string
            error:
              additionalProperties: false
              type: object
              required:
                - message
              properties:
                message:
                  type: string
                cause:
                  description: Why the status is wrong-result.
                  anyOf:
                    - type: string
                      enum:
                        - mismatch
                    - type: string
                      enum:
                        - out-of-bounds
                    - type: string
                      enum:
                        - unstable
                file:
                  description: The included file that the line is in, or else the sourceName.
                  type: string
                line:
                  description: In the source as submitted, from 1.
                  type: integer
                column:
                  type: integer
                sourceLine:
                  description: The text of that line.
                  type: string
                limit:
                  description: The name of the limit that was passed.
                  type: string
                value:
                  description: The limit's value.
                  type: number
                requested:
                  description: The value asked for.
                  type: number
                feature:
                  description: The feature that the device or the target lacks.
                  type: string
                buffer:
                  type: string
                variable:
                  description: The shader's variable that is overrun or raced on.
                  type: string
                length:
                  description: "With out-of-bounds: the length that index is past."
                  type: integer
                index:
                  description: The first element that differs, or the lowest index out of bounds.
                  type: integer
                member:
                  description: In a struct, the name of that element's member.
                  type: string
                texel:
                  description: In a texture, that element's coordinates.
                  type: array
                  items:
                    type: integer
                channel:
                  description: "In a texture, its channel: r, g, b, a, or * for a packed texel."
                  type: string
                mipLevel:
                  description: In a texture that has several, its level.
                  type: integer
                got:
                  anyOf:
                    - type: number
                    - type: string
                      enum:
                        - NaN
                    - type: string
                      enum:
                        - Infinity
                    - type: string
                      enum:
                        - -Infinity
                    - type: string
                      enum:
                        - "-0"
                want:
                  anyOf:
                    - type: number
                    - type: string
                      enum:
                        - NaN
                    - type: string
                      enum:
                        - Infinity
                    - type: string
                      enum:
                        - -Infinity
                    - type: string
                      enum:
                        - "-0"
                mismatches:
                  type: integer
                maxError:
                  description: The largest absolute error among them. "Infinity" where one is a NaN or an infinity.
                  anyOf:
                    - type: number
                    - type: string
                      enum:
                        - NaN
                    - type: string
                      enum:
                        - Infinity
                    - type: string
                      enum:
                        - -Infinity
                    - type: string
                      enum:
                        - "-0"
                passingTolerance:
                  description: "After a near miss: the output would pass with either of these as its own."
                  additionalProperties: false
                  type: object
                  required:
                    - atol
                  properties:
                    atol:
                      type: number
                    rtol:
                      type: number
                outvotedBy:
                  description: "On a first baseline that other configs outvoted: the baseline that replaced it."
                  additionalProperties: false
                  type: object
                  required:
                    - engine
                    - config
                  properties:
                    engine:
                      type: string
                    config:
                      maxProperties: 256
                      additionalProperties:
                        anyOf:
                          - type: number
                          - type: boolean
                          - maxLength: 1048576
                            type: string
                      type: object
                iteration:
                  description: The timed run that failed, from 0.
                  type: integer
    Recommendation:
      additionalProperties: false
      type: object
      required:
        - match
        - engine
        - config
        - timeMs
        - problem
        - jobId
        - device
      properties:
        match:
          anyOf:
            - type: string
              enum:
                - exact
            - type: string
              enum:
                - nearest
        engine:
          type: string
        config:
          maxProperties: 256
          additionalProperties:
            anyOf:
              - type: number
              - type: boolean
              - maxLength: 1048576
                type: string
          type: object
        timeMs:
          description: At the stored problem. With device=all, the mean over the devices.
          type: number
        requires:
          description: What a config needs beyond WebGPU's defaults.
          additionalProperties: false
          type: object
          required:
            - limits
            - features
          properties:
            limits:
              description: For requiredLimits.
              additionalProperties:
                type: number
              type: object
            features:
              description: For requiredFeatures.
              type: array
              items:
                type: string
            languageFeatures:
              description: To look for in wgslLanguageFeatures. They need no request.
              type: array
              items:
                type: string
            unknown:
              description: Limits whose use could not be read from the source.
              type: array
              items:
                type: string
        verification:
          anyOf:
            - type: string
              enum:
                - expected
            - type: string
              enum:
                - reference
            - type: string
              enum:
                - baseline
            - type: string
              enum:
                - none
        hazard:
          description: What the audit found in the winner, whose job had no config without it. It is not safe to ship.
          anyOf:
            - type: string
              enum:
                - mismatch
            - type: string
              enum:
                - out-of-bounds
            - type: string
              enum:
                - unstable
        types:
          description: The element type or the texture format of each of the job's buffers, scratch ones left out.
          additionalProperties:
            type: string
          type: object
        problem:
          maxProperties: 256
          additionalProperties:
            anyOf:
              - type: number
              - type: boolean
              - maxLength: 1048576
                type: string
          type: object
        jobId:
          type: string
        part:
          type: string
        case:
          type: integer
        device:
          description: The name of the device, or "all".
          type: string
        audited:
          description: "With device=all: whether any of the devices has audited it."
          type: boolean
        meanShare:
          description: "With device=all: the mean share of each device's best speed."
          type: number
        worstShare:
          type: number
        devices:
          type: array
          items:
            additionalProperties: false
            type: object
            required:
              - name
              - jobId
              - problem
              - timeMs
              - share
            properties:
              name:
                type: string
              jobId:
                type: string
              problem:
                maxProperties: 256
                additionalProperties:
                  anyOf:
                    - type: number
                    - type: boolean
                    - maxLength: 1048576
                      type: string
                type: object
              timeMs:
                type: number
              share:
                type: number
    Kernel:
      additionalProperties: false
      type: object
      required:
        - engine
        - config
        - problem
        - requires
        - source
        - dispatches
        - bindings
        - buffers
      properties:
        engine:
          type: string
        config:
          maxProperties: 256
          additionalProperties:
            anyOf:
              - type: number
              - type: boolean
              - maxLength: 1048576
                type: string
          type: object
        problem:
          maxProperties: 256
          additionalProperties:
            anyOf:
              - type: number
              - type: boolean
              - maxLength: 1048576
                type: string
          type: object
        requires:
          description: What a config needs beyond WebGPU's defaults.
          additionalProperties: false
          type: object
          required:
            - limits
            - features
          properties:
            limits:
              description: For requiredLimits.
              additionalProperties:
                type: number
              type: object
            features:
              description: For requiredFeatures.
              type: array
              items:
                type: string
            languageFeatures:
              description: To look for in wgslLanguageFeatures. They need no request.
              type: array
              items:
                type: string
            unknown:
              description: Limits whose use could not be read from the source.
              type: array
              items:
                type: string
        source:
          description: "WGSL with every value baked in: the engine's, or else the first dispatch's."
          type: string
        warnings:
          description: What the audit found of this config. Absent where it was not audited.
          type: array
          items:
            additionalProperties: false
            type: object
            required:
              - code
              - message
            properties:
              code:
                type: string
              message:
                type: string
        dispatches:
          type: array
          items:
            additionalProperties: false
            type: object
            properties:
              workgroups:
                minItems: 1
                maxItems: 3
                type: array
                items:
                  description: A number, or an expression such as "ceil(N / WG)".
                  anyOf:
                    - type: number
                    - type: boolean
                    - minLength: 1
                      maxLength: 4096
                      type: string
              indirect:
                description: "In place of workgroups: three u32 counts, at an offset in bytes (default 0)."
                additionalProperties: false
                type: object
                required:
                  - buffer
                properties:
                  buffer:
                    description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                      index of its own.
                    anyOf:
                      - minLength: 1
                        maxLength: 200
                        type: string
                      - minItems: 1
                        maxItems: 256
                        type: array
                        items:
                          minLength: 1
                          maxLength: 200
                          type: string
                      - additionalProperties: false
                        type: object
                        required:
                          - of
                          - index
                        properties:
                          of:
                            minItems: 1
                            maxItems: 256
                            type: array
                            items:
                              minLength: 1
                              maxLength: 200
                              type: string
                          index:
                            description: A number, or an expression such as "ceil(N / WG)".
                            anyOf:
                              - type: number
                              - type: boolean
                              - minLength: 1
                                maxLength: 4096
                                type: string
                  offset:
                    description: A number, or an expression such as "ceil(N / WG)".
                    anyOf:
                      - type: number
                      - type: boolean
                      - minLength: 1
                        maxLength: 4096
                        type: string
              entryPoint:
                minLength: 1
                maxLength: 200
                type: string
              source:
                description: A shader of its own, in place of the engine's.
                anyOf:
                  - type: string
                  - type: array
                    items:
                      type: string
              sourceName:
                minLength: 1
                maxLength: 1024
                description: The source's path, for diagnostics and relative includes.
                type: string
              overrides:
                maxProperties: 256
                description: The name of an override to its value, for this dispatch alone.
                additionalProperties:
                  description: A number, or an expression such as "ceil(N / WG)".
                  anyOf:
                    - type: number
                    - type: boolean
                    - minLength: 1
                      maxLength: 4096
                      type: string
                type: object
              clear:
                description: "In place of workgroups: sets a buffer or a range to zeros."
                anyOf:
                  - minLength: 1
                    maxLength: 200
                    type: string
                  - minItems: 1
                    maxItems: 256
                    type: array
                    items:
                      minLength: 1
                      maxLength: 200
                      type: string
                  - additionalProperties: false
                    type: object
                    required:
                      - of
                      - index
                    properties:
                      of:
                        minItems: 1
                        maxItems: 256
                        type: array
                        items:
                          minLength: 1
                          maxLength: 200
                          type: string
                      index:
                        description: A number, or an expression such as "ceil(N / WG)".
                        anyOf:
                          - type: number
                          - type: boolean
                          - minLength: 1
                            maxLength: 4096
                            type: string
                  - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                    additionalProperties: false
                    type: object
                    required:
                      - buffer
                    properties:
                      buffer:
                        description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                          index of its own.
                        anyOf:
                          - minLength: 1
                            maxLength: 200
                            type: string
                          - minItems: 1
                            maxItems: 256
                            type: array
                            items:
                              minLength: 1
                              maxLength: 200
                              type: string
                          - additionalProperties: false
                            type: object
                            required:
                              - of
                              - index
                            properties:
                              of:
                                minItems: 1
                                maxItems: 256
                                type: array
                                items:
                                  minLength: 1
                                  maxLength: 200
                                  type: string
                              index:
                                description: A number, or an expression such as "ceil(N / WG)".
                                anyOf:
                                  - type: number
                                  - type: boolean
                                  - minLength: 1
                                    maxLength: 4096
                                    type: string
                      offset:
                        description: A number, or an expression such as "ceil(N / WG)".
                        anyOf:
                          - type: number
                          - type: boolean
                          - minLength: 1
                            maxLength: 4096
                            type: string
                      size:
                        description: A number, or an expression such as "ceil(N / WG)".
                        anyOf:
                          - type: number
                          - type: boolean
                          - minLength: 1
                            maxLength: 4096
                            type: string
              copy:
                description: "In place of workgroups: copies a buffer or a range to another buffer."
                additionalProperties: false
                type: object
                required:
                  - from
                  - to
                properties:
                  from:
                    anyOf:
                      - minLength: 1
                        maxLength: 200
                        type: string
                      - minItems: 1
                        maxItems: 256
                        type: array
                        items:
                          minLength: 1
                          maxLength: 200
                          type: string
                      - additionalProperties: false
                        type: object
                        required:
                          - of
                          - index
                        properties:
                          of:
                            minItems: 1
                            maxItems: 256
                            type: array
                            items:
                              minLength: 1
                              maxLength: 200
                              type: string
                          index:
                            description: A number, or an expression such as "ceil(N / WG)".
                            anyOf:
                              - type: number
                              - type: boolean
                              - minLength: 1
                                maxLength: 4096
                                type: string
                      - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                        additionalProperties: false
                        type: object
                        required:
                          - buffer
                        properties:
                          buffer:
                            description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                              index of its own.
                            anyOf:
                              - minLength: 1
                                maxLength: 200
                                type: string
                              - minItems: 1
                                maxItems: 256
                                type: array
                                items:
                                  minLength: 1
                                  maxLength: 200
                                  type: string
                              - additionalProperties: false
                                type: object
                                required:
                                  - of
                                  - index
                                properties:
                                  of:
                                    minItems: 1
                                    maxItems: 256
                                    type: array
                                    items:
                                      minLength: 1
                                      maxLength: 200
                                      type: string
                                  index:
                                    description: A number, or an expression such as "ceil(N / WG)".
                                    anyOf:
                                      - type: number
                                      - type: boolean
                                      - minLength: 1
                                        maxLength: 4096
                                        type: string
                          offset:
                            description: A number, or an expression such as "ceil(N / WG)".
                            anyOf:
                              - type: number
                              - type: boolean
                              - minLength: 1
                                maxLength: 4096
                                type: string
                          size:
                            description: A number, or an expression such as "ceil(N / WG)".
                            anyOf:
                              - type: number
                              - type: boolean
                              - minLength: 1
                                maxLength: 4096
                                type: string
                  to:
                    anyOf:
                      - minLength: 1
                        maxLength: 200
                        type: string
                      - minItems: 1
                        maxItems: 256
                        type: array
                        items:
                          minLength: 1
                          maxLength: 200
                          type: string
                      - additionalProperties: false
                        type: object
                        required:
                          - of
                          - index
                        properties:
                          of:
                            minItems: 1
                            maxItems: 256
                            type: array
                            items:
                              minLength: 1
                              maxLength: 200
                              type: string
                          index:
                            description: A number, or an expression such as "ceil(N / WG)".
                            anyOf:
                              - type: number
                              - type: boolean
                              - minLength: 1
                                maxLength: 4096
                                type: string
                      - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                        additionalProperties: false
                        type: object
                        required:
                          - buffer
                        properties:
                          buffer:
                            description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                              index of its own.
                            anyOf:
                              - minLength: 1
                                maxLength: 200
                                type: string
                              - minItems: 1
                                maxItems: 256
                                type: array
                                items:
                                  minLength: 1
                                  maxLength: 200
                                  type: string
                              - additionalProperties: false
                                type: object
                                required:
                                  - of
                                  - index
                                properties:
                                  of:
                                    minItems: 1
                                    maxItems: 256
                                    type: array
                                    items:
                                      minLength: 1
                                      maxLength: 200
                                      type: string
                                  index:
                                    description: A number, or an expression such as "ceil(N / WG)".
                                    anyOf:
                                      - type: number
                                      - type: boolean
                                      - minLength: 1
                                        maxLength: 4096
                                        type: string
                          offset:
                            description: A number, or an expression such as "ceil(N / WG)".
                            anyOf:
                              - type: number
                              - type: boolean
                              - minLength: 1
                                maxLength: 4096
                                type: string
                          size:
                            description: A number, or an expression such as "ceil(N / WG)".
                            anyOf:
                              - type: number
                              - type: boolean
                              - minLength: 1
                                maxLength: 4096
                                type: string
              bind:
                description: Variable name to buffer.
                additionalProperties:
                  description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                    index of its own. Or a range of a buffer, or a view of a texture.
                  anyOf:
                    - minLength: 1
                      maxLength: 200
                      type: string
                    - minItems: 1
                      maxItems: 256
                      type: array
                      items:
                        minLength: 1
                        maxLength: 200
                        type: string
                    - additionalProperties: false
                      type: object
                      required:
                        - of
                        - index
                      properties:
                        of:
                          minItems: 1
                          maxItems: 256
                          type: array
                          items:
                            minLength: 1
                            maxLength: 200
                            type: string
                        index:
                          description: A number, or an expression such as "ceil(N / WG)".
                          anyOf:
                            - type: number
                            - type: boolean
                            - minLength: 1
                              maxLength: 4096
                              type: string
                    - description: A range of a buffer, in bytes. By default it starts at 0, and goes to the end.
                      additionalProperties: false
                      type: object
                      required:
                        - buffer
                      properties:
                        buffer:
                          description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                            index of its own.
                          anyOf:
                            - minLength: 1
                              maxLength: 200
                              type: string
                            - minItems: 1
                              maxItems: 256
                              type: array
                              items:
                                minLength: 1
                                maxLength: 200
                                type: string
                            - additionalProperties: false
                              type: object
                              required:
                                - of
                                - index
                              properties:
                                of:
                                  minItems: 1
                                  maxItems: 256
                                  type: array
                                  items:
                                    minLength: 1
                                    maxLength: 200
                                    type: string
                                index:
                                  description: A number, or an expression such as "ceil(N / WG)".
                                  anyOf:
                                    - type: number
                                    - type: boolean
                                    - minLength: 1
                                      maxLength: 4096
                                      type: string
                        offset:
                          description: A number, or an expression such as "ceil(N / WG)".
                          anyOf:
                            - type: number
                            - type: boolean
                            - minLength: 1
                              maxLength: 4096
                              type: string
                        size:
                          description: A number, or an expression such as "ceil(N / WG)".
                          anyOf:
                            - type: number
                            - type: boolean
                            - minLength: 1
                              maxLength: 4096
                              type: string
                    - description: Some levels and layers of a texture. By default, as many as the variable can take.
                      additionalProperties: false
                      type: object
                      required:
                        - texture
                      properties:
                        texture:
                          description: A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an
                            index of its own.
                          anyOf:
                            - minLength: 1
                              maxLength: 200
                              type: string
                            - minItems: 1
                              maxItems: 256
                              type: array
                              items:
                                minLength: 1
                                maxLength: 200
                                type: string
                            - additionalProperties: false
                              type: object
                              required:
                                - of
                                - index
                              properties:
                                of:
                                  minItems: 1
                                  maxItems: 256
                                  type: array
                                  items:
                                    minLength: 1
                                    maxLength: 200
                                    type: string
                                index:
                                  description: A number, or an expression such as "ceil(N / WG)".
                                  anyOf:
                                    - type: number
                                    - type: boolean
                                    - minLength: 1
                                      maxLength: 4096
                                      type: string
                        baseMipLevel:
                          description: A number, or an expression such as "ceil(N / WG)".
                          anyOf:
                            - type: number
                            - type: boolean
                            - minLength: 1
                              maxLength: 4096
                              type: string
                        mipLevelCount:
                          description: A number, or an expression such as "ceil(N / WG)".
                          anyOf:
                            - type: number
                            - type: boolean
                            - minLength: 1
                              maxLength: 4096
                              type: string
                        baseArrayLayer:
                          description: A number, or an expression such as "ceil(N / WG)".
                          anyOf:
                            - type: number
                            - type: boolean
                            - minLength: 1
                              maxLength: 4096
                              type: string
                        arrayLayerCount:
                          description: A number, or an expression such as "ceil(N / WG)".
                          anyOf:
                            - type: number
                            - type: boolean
                            - minLength: 1
                              maxLength: 4096
                              type: string
                type: object
              values:
                description: Variable name to a value of its own, in place of a buffer.
                additionalProperties: {}
                type: object
              repeat:
                description: How often to launch it. Its other fields see r, from 0.
                anyOf:
                  - type: number
                  - type: boolean
                  - minLength: 1
                    maxLength: 4096
                    type: string
              as:
                minLength: 1
                maxLength: 200
                type: string
                description: Another name for r, which an inner repeat does not hide.
              setup:
                description: Run it once before the others, untimed. It may write only scratch.
                type: boolean
        bindings:
          description: What each dispatch binds.
          type: array
          items:
            type: array
            items:
              additionalProperties: false
              type: object
              required:
                - variable
                - group
                - binding
                - type
                - buffer
              properties:
                variable:
                  type: string
                group:
                  type: integer
                binding:
                  type: integer
                type:
                  anyOf:
                    - type: string
                      enum:
                        - uniform
                    - type: string
                      enum:
                        - storage
                    - type: string
                      enum:
                        - read-only-storage
                    - type: string
                      enum:
                        - texture
                    - type: string
                      enum:
                        - storage-texture
                    - type: string
                      enum:
                        - sampler
                buffer:
                  type: string
                offset:
                  description: "With size: the range that is bound, in bytes."
                  type: integer
                size:
                  type: integer
                format:
                  anyOf:
                    - type: string
                      enum:
                        - r8unorm
                    - type: string
                      enum:
                        - r8snorm
                    - type: string
                      enum:
                        - r8uint
                    - type: string
                      enum:
                        - r8sint
                    - type: string
                      enum:
                        - r16unorm
                    - type: string
                      enum:
                        - r16snorm
                    - type: string
                      enum:
                        - r16uint
                    - type: string
                      enum:
                        - r16sint
                    - type: string
                      enum:
                        - r16float
                    - type: string
                      enum:
                        - r32uint
                    - type: string
                      enum:
                        - r32sint
                    - type: string
                      enum:
                        - r32float
                    - type: string
                      enum:
                        - rg8unorm
                    - type: string
                      enum:
                        - rg8snorm
                    - type: string
                      enum:
                        - rg8uint
                    - type: string
                      enum:
                        - rg8sint
                    - type: string
                      enum:
                        - rg16unorm
                    - type: string
                      enum:
                        - rg16snorm
                    - type: string
                      enum:
                        - rg16uint
                    - type: string
                      enum:
                        - rg16sint
                    - type: string
                      enum:
                        - rg16float
                    - type: string
                      enum:
                        - rg32uint
                    - type: string
                      enum:
                        - rg32sint
                    - type: string
                      enum:
                        - rg32float
                    - type: string
                      enum:
                        - rgba8unorm
                    - type: string
                      enum:
                        - rgba8snorm
                    - type: string
                      enum:
                        - rgba8uint
                    - type: string
                      enum:
                        - rgba8sint
                    - type: string
                      enum:
                        - rgba16unorm
                    - type: string
                      enum:
                        - rgba16snorm
                    - type: string
                      enum:
                        - rgba16uint
                    - type: string
                      enum:
                        - rgba16sint
                    - type: string
                      enum:
                        - rgba16float
                    - type: string
                      enum:
                        - rgba32uint
                    - type: string
                      enum:
                        - rgba32sint
                    - type: string
                      enum:
                        - rgba32float
                    - type: string
                      enum:
                        - rgba8unorm-srgb
                    - type: string
                      enum:
                        - bgra8unorm
                    - type: string
                      enum:
                        - bgra8unorm-srgb
                    - type: string
                      enum:
                        - rgb10a2unorm
                    - type: string
                      enum:
                        - rgb10a2uint
                    - type: string
                      enum:
                        - rg11b10ufloat
                    - type: string
                      enum:
                        - rgb9e5ufloat
                    - type: string
                      enum:
                        - depth16unorm
                    - type: string
                      enum:
                        - depth24plus
                    - type: string
                      enum:
                        - depth32float
                viewDimension:
                  anyOf:
                    - type: string
                      enum:
                        - 1d
                    - type: string
                      enum:
                        - 2d
                    - type: string
                      enum:
                        - 2d-array
                    - type: string
                      enum:
                        - cube
                    - type: string
                      enum:
                        - cube-array
                    - type: string
                      enum:
                        - 3d
                baseMipLevel:
                  description: "With the next three: the view. Absent where that is the whole texture."
                  type: integer
                mipLevelCount:
                  type: integer
                baseArrayLayer:
                  type: integer
                arrayLayerCount:
                  type: integer
                sampleType:
                  description: Set where the variable is a depth texture.
                  type: string
                  enum:
                    - depth
                access:
                  description: Of a storage texture.
                  anyOf:
                    - type: string
                      enum:
                        - write-only
                    - type: string
                      enum:
                        - read-only
                    - type: string
                      enum:
                        - read-write
                sampler:
                  description: The fields of WebGPU's GPUSamplerDescriptor, with its defaults.
                  additionalProperties: false
                  type: object
                  properties:
                    addressModeU:
                      anyOf:
                        - type: string
                          enum:
                            - clamp-to-edge
                        - type: string
                          enum:
                            - repeat
                        - type: string
                          enum:
                            - mirror-repeat
                    addressModeV:
                      anyOf:
                        - type: string
                          enum:
                            - clamp-to-edge
                        - type: string
                          enum:
                            - repeat
                        - type: string
                          enum:
                            - mirror-repeat
                    addressModeW:
                      anyOf:
                        - type: string
                          enum:
                            - clamp-to-edge
                        - type: string
                          enum:
                            - repeat
                        - type: string
                          enum:
                            - mirror-repeat
                    magFilter:
                      anyOf:
                        - type: string
                          enum:
                            - nearest
                        - type: string
                          enum:
                            - linear
                    minFilter:
                      anyOf:
                        - type: string
                          enum:
                            - nearest
                        - type: string
                          enum:
                            - linear
                    mipmapFilter:
                      anyOf:
                        - type: string
                          enum:
                            - nearest
                        - type: string
                          enum:
                            - linear
                    lodMinClamp:
                      minimum: 0
                      type: number
                    lodMaxClamp:
                      minimum: 0
                      type: number
                    maxAnisotropy:
                      minimum: 1
                      maximum: 65535
                      type: integer
                    compare:
                      anyOf:
                        - type: string
                          enum:
                            - never
                        - type: string
                          enum:
                            - less
                        - type: string
                          enum:
                            - equal
                        - type: string
                          enum:
                            - less-equal
                        - type: string
                          enum:
                            - greater
                        - type: string
                          enum:
                            - not-equal
                        - type: string
                          enum:
                            - greater-equal
                        - type: string
                          enum:
                            - always
        immediates:
          description: What to pass to setImmediates. Absent where no dispatch uses a var<immediate>.
          type: array
          items:
            additionalProperties: false
            type: object
            required:
              - dispatch
              - variable
              - buffer
              - size
            properties:
              dispatch:
                description: A position in dispatches.
                type: integer
              variable:
                type: string
              buffer:
                type: string
              size:
                description: "The pipeline layout's immediateSize: so many of the buffer's bytes."
                type: integer
        buffers:
          additionalProperties:
            additionalProperties: false
            type: object
            required:
              - bytes
            properties:
              bytes:
                type: integer
              base64:
                description: The packed contents of a value.
                type: string
              texture:
                additionalProperties: false
                type: object
                required:
                  - format
                  - dimension
                  - size
                properties:
                  format:
                    anyOf:
                      - type: string
                        enum:
                          - r8unorm
                      - type: string
                        enum:
                          - r8snorm
                      - type: string
                        enum:
                          - r8uint
                      - type: string
                        enum:
                          - r8sint
                      - type: string
                        enum:
                          - r16unorm
                      - type: string
                        enum:
                          - r16snorm
                      - type: string
                        enum:
                          - r16uint
                      - type: string
                        enum:
                          - r16sint
                      - type: string
                        enum:
                          - r16float
                      - type: string
                        enum:
                          - r32uint
                      - type: string
                        enum:
                          - r32sint
                      - type: string
                        enum:
                          - r32float
                      - type: string
                        enum:
                          - rg8unorm
                      - type: string
                        enum:
                          - rg8snorm
                      - type: string
                        enum:
                          - rg8uint
                      - type: string
                        enum:
                          - rg8sint
                      - type: string
                        enum:
                          - rg16unorm
                      - type: string
                        enum:
                          - rg16snorm
                      - type: string
                        enum:
                          - rg16uint
                      - type: string
                        enum:
                          - rg16sint
                      - type: string
                        enum:
                          - rg16float
                      - type: string
                        enum:
                          - rg32uint
                      - type: string
                        enum:
                          - rg32sint
                      - type: string
                        enum:
                          - rg32float
                      - type: string
                        enum:
                          - rgba8unorm
                      - type: string
                        enum:
                          - rgba8snorm
                      - type: string
                        enum:
                          - rgba8uint
                      - type: string
                        enum:
                          - rgba8sint
                      - type: string
                        enum:
                          - rgba16unorm
                      - type: string
                        enum:
                          - rgba16snorm
                      - type: string
                        enum:
                          - rgba16uint
                      - type: string
                        enum:
                          - rgba16sint
                      - type: string
                        enum:
                          - rgba16float
                      - type: string
                        enum:
                          - rgba32uint
                      - type: string
                        enum:
                          - rgba32sint
                      - type: string
                        enum:
                          - rgba32float
                      - type: string
                        enum:
                          - rgba8unorm-srgb
                      - type: string
                        enum:
                          - bgra8unorm
                      - type: string
                        enum:
                          - bgra8unorm-srgb
                      - type: string
                        enum:
                          - rgb10a2unorm
                      - type: string
                        enum:
                          - rgb10a2uint
                      - type: string
                        enum:
                          - rg11b10ufloat
                      - type: string
                        enum:
                          - rgb9e5ufloat
                      - type: string
                        enum:
                          - depth16unorm
                      - type: string
                        enum:
                          - depth24plus
                      - type: string
                        enum:
                          - depth32float
                  dimension:
                    description: "Default: by the number of sizes, and with three by the source. A 2d texture with three is an array."
                    anyOf:
                      - type: string
                        enum:
                          - 1d
                      - type: string
                        enum:
                          - 2d
                      - type: string
                        enum:
                          - 3d
                  size:
                    minItems: 3
                    maxItems: 3
                    description: Width, height, and depth or layers.
                    type: array
                    items:
                      type: integer
                  mipLevels:
                    description: Absent where there is one.
                    type: integer
              sampler:
                description: The fields of WebGPU's GPUSamplerDescriptor, with its defaults.
                additionalProperties: false
                type: object
                properties:
                  addressModeU:
                    anyOf:
                      - type: string
                        enum:
                          - clamp-to-edge
                      - type: string
                        enum:
                          - repeat
                      - type: string
                        enum:
                          - mirror-repeat
                  addressModeV:
                    anyOf:
                      - type: string
                        enum:
                          - clamp-to-edge
                      - type: string
                        enum:
                          - repeat
                      - type: string
                        enum:
                          - mirror-repeat
                  addressModeW:
                    anyOf:
                      - type: string
                        enum:
                          - clamp-to-edge
                      - type: string
                        enum:
                          - repeat
                      - type: string
                        enum:
                          - mirror-repeat
                  magFilter:
                    anyOf:
                      - type: string
                        enum:
                          - nearest
                      - type: string
                        enum:
                          - linear
                  minFilter:
                    anyOf:
                      - type: string
                        enum:
                          - nearest
                      - type: string
                        enum:
                          - linear
                  mipmapFilter:
                    anyOf:
                      - type: string
                        enum:
                          - nearest
                      - type: string
                        enum:
                          - linear
                  lodMinClamp:
                    minimum: 0
                    type: number
                  lodMaxClamp:
                    minimum: 0
                    type: number
                  maxAnisotropy:
                    minimum: 1
                    maximum: 65535
                    type: integer
                  compare:
                    anyOf:
                      - type: string
                        enum:
                          - never
                      - type: string
                        enum:
                          - less
                      - type: string
                        enum:
                          - equal
                      - type: string
                        enum:
                          - less-equal
                      - type: string
                        enum:
                          - greater
                      - type: string
                        enum:
                          - not-equal
                      - type: string
                        enum:
                          - greater-equal
                      - type: string
                        enum:
                          - always
          type: object
    Device:
      additionalProperties: false
      type: object
      required:
        - id
        - name
        - software
        - driver
        - timer
        - vendor
        - limits
        - features
        - runtime
        - online
      properties:
        id:
          type: string
        name:
          type: string
        software:
          type: boolean
        driver:
          type: string
        timer:
          description: wall-clock where the device has no timestamps.
          anyOf:
            - type: string
              enum:
                - timestamp
            - type: string
              enum:
                - wall-clock
        vendor:
          type: string
        architecture:
          description: As GPUAdapterInfo gives it, such as "hopper".
          type: string
        limits:
          additionalProperties:
            type: number
          type: object
        features:
          type: array
          items:
            type: string
        runtime:
          description: What runs WebGPU on it.
          anyOf:
            - type: string
              enum:
                - dawn
            - type: string
              enum:
                - browser
        browser:
          additionalProperties: false
          type: object
          required:
            - name
            - version
          properties:
            name:
              type: string
            version:
              type: string
        adapterName:
          description: What a browser calls its GPU.
          type: string
        paused:
          description: "Why a browser times nothing for now: its tab is hidden, or it has slowed."
          anyOf:
            - type: string
              enum:
                - hidden
            - type: string
              enum:
                - cooling
        invitation:
          description: The one by which a browser last joined.
          additionalProperties: false
          type: object
          required:
            - id
            - name
          properties:
            id:
              type: string
            name:
              type: string
        online:
          description: Whether a live worker holds it.
          type: boolean
    Invitation:
      additionalProperties: false
      type: object
      required:
        - id
        - name
        - autoStart
        - createdAt
        - expiresAt
      properties:
        id:
          type: string
        name:
          type: string
        autoStart:
          type: boolean
        createdAt:
          format: date-time
          type: string
        expiresAt:
          format: date-time
          type: string
        deviceId:
          description: The device that last opened its link.
          type: string
    WinnerTable:
      additionalProperties: false
      type: object
      required:
        - format
        - version
        - name
        - devices
        - rules
        - winners
      properties:
        format:
          type: string
          enum:
            - wgtune-winners
        version:
          description: 1. It rises only where an earlier picker would misread the table.
          type: integer
        name:
          type: string
        defaults:
          description: A workload's values for what a problem leaves out, in order.
          type: array
          items:
            additionalProperties: false
            type: object
            required:
              - name
              - formula
            properties:
              name:
                type: string
              formula:
                description: 'A parsed expression: a literal, ["name", "N"], or an operator or function followed by its operands.'
        devices:
          description: One for each model.
          type: array
          items:
            additionalProperties: false
            type: object
            required:
              - name
              - vendor
              - software
              - limits
            properties:
              name:
                type: string
              vendor:
                type: string
              architecture:
                description: As GPUAdapterInfo gives it, such as "hopper".
                type: string
              software:
                type: boolean
              limits:
                additionalProperties:
                  type: number
                type: object
              browser:
                additionalProperties: false
                type: object
                required:
                  - name
                  - version
                properties:
                  name:
                    type: string
                  version:
                    type: string
              adapterName:
                description: What a browser calls its GPU.
                type: string
        rules:
          description: What decides whether a config is allowed for a problem.
          type: array
          items:
            additionalProperties: false
            type: object
            required:
              - derived
              - restrictions
              - workgroups
              - limits
            properties:
              derived:
                description: In order.
                type: array
                items:
                  additionalProperties: false
                  type: object
                  required:
                    - name
                    - formula
                  properties:
                    name:
                      type: string
                    formula:
                      description: 'A parsed expression: a literal, ["name", "N"], or an operator or function followed by its operands.'
              restrictions:
                type: array
                items:
                  description: 'A parsed expression: a literal, ["name", "N"], or an operator or function followed by its operands.'
              workgroups:
                description: Each must be whole, above 0 and within the device's limit.
                type: array
                items:
                  description: 'A parsed expression: a literal, ["name", "N"], or an operator or function followed by its operands.'
              limits:
                description: The limits that these formulas read.
                type: array
                items:
                  type: string
        winners:
          description: One for each model, part, problem and set of types. Checked ones first, and then the latest.
          type: array
          items:
            additionalProperties: false
            type: object
            required:
              - device
              - problem
              - engine
              - config
              - timeMs
              - rules
              - jobId
            properties:
              device:
                description: The name of one of the table's devices.
                type: string
              part:
                type: string
              problem:
                maxProperties: 256
                additionalProperties:
                  anyOf:
                    - type: number
                    - type: boolean
                    - maxLength: 1048576
                      type: string
                type: object
              engine:
                type: string
              config:
                maxProperties: 256
                additionalProperties:
                  anyOf:
                    - type: number
                    - type: boolean
                    - maxLength: 1048576
                      type: string
                type: object
              timeMs:
                type: number
              requires:
                description: What a config needs beyond WebGPU's defaults.
                additionalProperties: false
                type: object
                required:
                  - limits
                  - features
                properties:
                  limits:
                    description: For requiredLimits.
                    additionalProperties:
                      type: number
                    type: object
                  features:
                    description: For requiredFeatures.
                    type: array
                    items:
                      type: string
                  languageFeatures:
                    description: To look for in wgslLanguageFeatures. They need no request.
                    type: array
                    items:
                      type: string
                  unknown:
                    description: Limits whose use could not be read from the source.
                    type: array
                    items:
                      type: string
              rules:
                description: A position in the table's rules.
                type: integer
              failedAt:
                description: The cases of its job in which it failed, and problems at which it is wrong.
                type: array
                items:
                  maxProperties: 256
                  additionalProperties:
                    anyOf:
                      - type: number
                      - type: boolean
                      - maxLength: 1048576
                        type: string
                  type: object
              jobId:
                type: string
              case:
                type: integer
              verification:
                anyOf:
                  - type: string
                    enum:
                      - expected
                  - type: string
                    enum:
                      - reference
                  - type: string
                    enum:
                      - baseline
                  - type: string
                    enum:
                      - none
              hazard:
                description: What the audit found in the winner, whose job had no config without it. It is not safe to ship.
                anyOf:
                  - type: string
                    enum:
                      - mismatch
                  - type: string
                    enum:
                      - out-of-bounds
                  - type: string
                    enum:
                      - unstable
              types:
                description: The element type or the texture format of each of the job's buffers, scratch ones left out.
                additionalProperties:
                  type: string
                type: object
              fallbacks:
                description: Configs that require less, fastest first.
                type: array
                items:
                  additionalProperties: false
                  type: object
                  required:
                    - engine
                    - config
                    - timeMs
                    - rules
                  properties:
                    engine:
                      type: string
                    config:
                      maxProperties: 256
                      additionalProperties:
                        anyOf:
                          - type: number
                          - type: boolean
                          - maxLength: 1048576
                            type: string
                      type: object
                    timeMs:
                      type: number
                    requires:
                      description: What a config needs beyond WebGPU's defaults.
                      additionalProperties: false
                      type: object
                      required:
                        - limits
                        - features
                      properties:
                        limits:
                          description: For requiredLimits.
                          additionalProperties:
                            type: number
                          type: object
                        features:
                          description: For requiredFeatures.
                          type: array
                          items:
                            type: string
                        languageFeatures:
                          description: To look for in wgslLanguageFeatures. They need no request.
                          type: array
                          items:
                            type: string
                        unknown:
                          description: Limits whose use could not be read from the source.
                          type: array
                          items:
                            type: string
                    rules:
                      description: A position in the table's rules.
                      type: integer
                    failedAt:
                      description: The cases of its job in which it failed, and problems at which it is wrong.
                      type: array
                      items:
                        maxProperties: 256
                        additionalProperties:
                          anyOf:
                            - type: number
                            - type: boolean
                            - maxLength: 1048576
                              type: string
                        type: object
    Problem:
      description: An error, by RFC 9457.
      additionalProperties: false
      type: object
      required:
        - type
        - title
        - status
        - detail
      properties:
        type:
          type: string
        title:
          type: string
        status:
          type: integer
        detail:
          type: string
        errors:
          type: array
          items:
            additionalProperties: false
            type: object
            required:
              - pointer
              - message
            properties:
              pointer:
                description: A JSON Pointer into the job.
                type: string
              message:
                type: string
paths:
  /v1/jobs:
    post:
      operationId: createJob
      summary: Post a job
      tags:
        - jobs
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/JobSpec"
      parameters:
        - schema:
            minLength: 1
            maxLength: 255
            type: string
          in: header
          name: idempotency-key
          required: false
          description: Posting again under a key gives the same job.
      responses:
        "202":
          description: The job is stored. Location names it.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Job"
        "400":
          description: The job is invalid, and was not stored.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: The body is too large.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: The Idempotency-Key was used for another job.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "429":
          description: The queue is full, or the caller is over its rate. See Retry-After.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: The store cannot be written just now.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    get:
      operationId: listJobs
      summary: List jobs
      tags:
        - jobs
      parameters:
        - schema:
            anyOf:
              - type: string
                enum:
                  - queued
              - type: string
                enum:
                  - running
              - type: string
                enum:
                  - succeeded
              - type: string
                enum:
                  - failed
              - type: string
                enum:
                  - cancelled
          in: query
          name: status
          required: false
        - schema:
            minLength: 1
            type: string
          in: query
          name: name
          required: false
        - schema:
            minLength: 1
            type: string
          in: query
          name: label
          required: false
        - schema:
            anyOf:
              - type: string
                enum:
                  - newest
              - type: string
                enum:
                  - next
          in: query
          name: order
          required: false
          description: "next: by priority, and then oldest first, as a queue runs."
        - schema:
            minimum: 1
            maximum: 1000
            default: 100
            type: integer
          in: query
          name: limit
          required: false
        - schema:
            maxLength: 200
            type: string
          in: query
          name: cursor
          required: false
          description: The nextCursor of the page before.
      responses:
        "200":
          description: Newest first. A page of large jobs ends early.
          content:
            application/json:
              schema:
                description: Newest first. A page of large jobs ends early.
                additionalProperties: false
                type: object
                required:
                  - items
                  - nextCursor
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/Job"
                  nextCursor:
                    description: Null on the last page.
                    anyOf:
                      - type: string
                      - type: "null"
        "400":
          description: A query parameter is wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/jobs/{id}:
    get:
      operationId: getJob
      summary: Read a job, or wait for its end
      tags:
        - jobs
      parameters:
        - schema:
            minimum: 0
            maximum: 3600
            type: number
          in: query
          name: wait
          required: false
          description: Hold the reply this many seconds at most.
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "200":
          description: The job.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Job"
        "400":
          description: A query parameter is wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: There is no such job.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    delete:
      operationId: deleteJob
      summary: Stop a job and remove it
      tags:
        - jobs
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "204":
          description: The job, its trials and its outputs are gone.
        "404":
          description: There is no such job.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/jobs/{id}/cancel:
    post:
      operationId: cancelJob
      summary: Stop a job and keep its trials
      tags:
        - jobs
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "200":
          description: The job. One that had ended is unchanged.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Job"
        "404":
          description: There is no such job.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/jobs/{id}/spec:
    get:
      operationId: getSpec
      summary: Read a job as it is run
      tags:
        - jobs
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "200":
          description: With its defaults filled in. It can be posted again.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/JobSpec"
        "404":
          description: There is no such job.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/jobs/{id}/events:
    get:
      operationId: streamEvents
      summary: Follow a job's trials and status
      tags:
        - jobs
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
        - schema:
            pattern: ^[0-9]{0,9}$
            type: string
          in: header
          name: last-event-id
          required: false
          description: The whole number that is the id of the last event received.
      responses:
        "200":
          description: Server-sent events with ids (status, trial and trial-update), until the job ends.
          content:
            text/event-stream:
              schema:
                type: string
        "204":
          description: Last-Event-ID is the end of the job. This stops an EventSource.
        "400":
          description: Last-Event-ID is no event of this job.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: There is no such job.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/jobs/{id}/trials:
    get:
      operationId: listTrials
      summary: List a job's trials
      tags:
        - results
      parameters:
        - schema:
            anyOf:
              - type: string
                enum:
                  - ok
              - type: string
                enum:
                  - unsupported
              - type: string
                enum:
                  - compile-error
              - type: string
                enum:
                  - runtime-error
              - type: string
                enum:
                  - wrong-result
              - type: string
                enum:
                  - timeout
              - type: string
                enum:
                  - device-lost
          in: query
          name: status
          required: false
        - schema:
            minLength: 1
            type: string
          in: query
          name: engine
          required: false
        - schema:
            minLength: 1
            type: string
          in: query
          name: part
          required: false
        - schema:
            minimum: 0
            maximum: 9007199254740991
            type: integer
          in: query
          name: case
          required: false
          description: A position in the job's cases.
        - schema:
            anyOf:
              - type: string
                enum:
                  - order
              - type: string
                enum:
                  - time
          in: query
          name: sort
          required: false
          description: As they ended, or fastest first.
        - schema:
            anyOf:
              - type: string
                enum:
                  - json
              - type: string
                enum:
                  - csv
              - type: string
                enum:
                  - t4
          in: query
          name: format
          required: false
          description: csv and t4 are files of all the trials that match, unless a limit is given.
        - schema:
            minimum: 1
            maximum: 1000
            default: 100
            type: integer
          in: query
          name: limit
          required: false
        - schema:
            maxLength: 200
            type: string
          in: query
          name: cursor
          required: false
          description: The nextCursor of the page before.
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "200":
          description: The trials.
          content:
            application/json:
              schema:
                anyOf:
                  - description: A page.
                    additionalProperties: false
                    type: object
                    required:
                      - items
                      - nextCursor
                    properties:
                      items:
                        type: array
                        items:
                          $ref: "#/components/schemas/Trial"
                      nextCursor:
                        description: Null on the last page.
                        anyOf:
                          - type: string
                          - type: "null"
                  - description: "With format=t4: results in the T4 format, version 1.0.0."
                    additionalProperties: false
                    type: object
                    required:
                      - schema_version
                      - metadata
                      - results
                    properties:
                      schema_version:
                        type: string
                      metadata:
                        type: object
                        properties: {}
                      results:
                        type: array
                        items:
                          type: object
                          properties: {}
            text/csv:
              schema:
                type: string
        "400":
          description: A query parameter is wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: There is no such job.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/jobs/{id}/failures:
    get:
      operationId: listJobFailures
      summary: List a job's failed trials
      tags:
        - results
      parameters:
        - schema:
            minLength: 1
            type: string
          in: query
          name: part
          required: false
        - schema:
            minimum: 0
            maximum: 9007199254740991
            type: integer
          in: query
          name: case
          required: false
          description: A position in the job's cases.
        - schema:
            anyOf:
              - type: string
                enum:
                  - unsupported
              - type: string
                enum:
                  - compile-error
              - type: string
                enum:
                  - runtime-error
              - type: string
                enum:
                  - wrong-result
              - type: string
                enum:
                  - timeout
              - type: string
                enum:
                  - device-lost
          in: query
          name: status
          required: false
        - schema:
            minLength: 1
            type: string
          in: query
          name: engine
          required: false
        - schema:
            type: string
            enum:
              - cause
          in: query
          name: group
          required: false
        - schema:
            minimum: 1
            maximum: 1000
            default: 100
            type: integer
          in: query
          name: limit
          required: false
        - schema:
            maxLength: 200
            type: string
          in: query
          name: cursor
          required: false
          description: The nextCursor of the page before.
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "200":
          description: As they ended. With group=cause, groups, the largest first.
          content:
            application/json:
              schema:
                description: As they ended. With group=cause, groups, the largest first.
                additionalProperties: false
                type: object
                required:
                  - items
                  - nextCursor
                properties:
                  items:
                    type: array
                    items:
                      anyOf:
                        - $ref: "#/components/schemas/Failure"
                        - $ref: "#/components/schemas/FailureGroup"
                  nextCursor:
                    description: Null on the last page.
                    anyOf:
                      - type: string
                      - type: "null"
        "400":
          description: A query parameter is wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: There is no such job.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/failures:
    get:
      operationId: listFailures
      summary: List the failed trials of all jobs
      tags:
        - results
      parameters:
        - schema:
            minLength: 1
            type: string
          in: query
          name: name
          required: false
        - schema:
            minLength: 1
            type: string
          in: query
          name: device
          required: false
        - schema:
            anyOf:
              - type: string
                enum:
                  - unsupported
              - type: string
                enum:
                  - compile-error
              - type: string
                enum:
                  - runtime-error
              - type: string
                enum:
                  - wrong-result
              - type: string
                enum:
                  - timeout
              - type: string
                enum:
                  - device-lost
          in: query
          name: status
          required: false
        - schema:
            minLength: 1
            type: string
          in: query
          name: engine
          required: false
        - schema:
            type: string
            enum:
              - cause
          in: query
          name: group
          required: false
        - schema:
            minimum: 1
            maximum: 1000
            default: 100
            type: integer
          in: query
          name: limit
          required: false
        - schema:
            maxLength: 200
            type: string
          in: query
          name: cursor
          required: false
          description: The nextCursor of the page before.
      responses:
        "200":
          description: Newest first. With group=cause, groups, the largest first.
          content:
            application/json:
              schema:
                description: Newest first. With group=cause, groups, the largest first.
                additionalProperties: false
                type: object
                required:
                  - items
                  - nextCursor
                properties:
                  items:
                    type: array
                    items:
                      anyOf:
                        - $ref: "#/components/schemas/Failure"
                        - $ref: "#/components/schemas/FailureGroup"
                  nextCursor:
                    description: Null on the last page.
                    anyOf:
                      - type: string
                      - type: "null"
        "400":
          description: A query parameter is wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/jobs/{id}/kernel:
    get:
      operationId: getKernel
      summary: Read the winner, ready to ship
      tags:
        - results
      parameters:
        - schema:
            minLength: 1
            type: string
          in: query
          name: part
          required: false
          description: May be left out where there is one.
        - schema:
            minimum: 0
            maximum: 9007199254740991
            type: integer
          in: query
          name: case
          required: false
          description: A position in the job's cases.
        - schema:
            anyOf:
              - type: string
                enum:
                  - own
              - type: string
                enum:
                  - common
          in: query
          name: config
          required: false
          description: "With case: its own best (the default), or the job's."
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "200":
          description: The best config so far.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Kernel"
        "400":
          description: The job has several parts, and none is named.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: There is no such job, part or case.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: No trial is ok.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/jobs/{id}/outputs/{buffer}:
    get:
      operationId: getOutput
      summary: Download one of the winner's outputs
      tags:
        - results
      parameters:
        - schema:
            minLength: 1
            type: string
          in: query
          name: part
          required: false
          description: May be left out where there is one.
        - schema:
            minimum: 0
            maximum: 9007199254740991
            type: integer
          in: query
          name: case
          required: false
          description: A position in the job's cases.
        - schema:
            type: string
          in: path
          name: id
          required: true
        - schema:
            type: string
          in: path
          name: buffer
          required: true
      responses:
        "200":
          description: Raw little-endian bytes.
          content:
            application/octet-stream:
              schema:
                type: string
                format: binary
        "400":
          description: The job has several parts, and none is named.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: There is no such job or part, or it kept no such output.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "410":
          description: The stored output is damaged.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/best:
    get:
      operationId: getBest
      summary: Look up the best known config
      tags:
        - results
      parameters:
        - schema:
            minLength: 1
            maxLength: 200
            type: string
          in: query
          name: name
          required: true
        - schema:
            minLength: 1
            type: string
          in: query
          name: part
          required: false
          description: May be left out where there is one.
        - schema:
            type: string
          in: query
          name: problem
          required: false
          description: JSON, such as {"N":1024}.
        - schema:
            type: string
          in: query
          name: types
          required: false
          description: The types that buffers must have. JSON, such as {"y":"f32"}.
        - schema:
            minLength: 1
            type: string
          in: query
          name: device
          required: false
          description: An id, part of a name, or "all".
      responses:
        "200":
          description: The winner of that problem, or of the nearest one whose config is allowed for it.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Recommendation"
        "400":
          description: A query parameter is wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: No stored config can serve that problem.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/winners:
    get:
      operationId: getWinners
      summary: Export the winners of a name, by device and problem
      tags:
        - results
      parameters:
        - schema:
            minLength: 1
            maxLength: 200
            type: string
          in: query
          name: name
          required: true
        - schema:
            minLength: 1
            type: string
          in: query
          name: device
          required: false
          description: "An id, or part of a name. Default: all."
      responses:
        "200":
          description: The table that wgtune/picker chooses from.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/WinnerTable"
        "400":
          description: A query parameter is wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: No job of that name has a winner.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: The table would be too large.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/blobs:
    post:
      operationId: createBlob
      summary: Upload data for a fill or an expect
      tags:
        - jobs
      requestBody:
        required: true
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
      responses:
        "201":
          description: Stored. The id is the SHA-256 of the bytes.
          content:
            application/json:
              schema:
                description: Stored. The id is the SHA-256 of the bytes.
                additionalProperties: false
                type: object
                required:
                  - id
                  - bytes
                properties:
                  id:
                    pattern: ^[0-9a-f]{64}$
                    description: The id from POST /v1/blobs.
                    type: string
                  bytes:
                    type: integer
        "413":
          description: The blob is too large.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: The store cannot be written just now.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/workloads:
    get:
      operationId: listWorkloads
      summary: List the built-in workloads
      tags:
        - system
      parameters:
        - schema:
            minimum: 1
            maximum: 1000
            default: 100
            type: integer
          in: query
          name: limit
          required: false
        - schema:
            maxLength: 200
            type: string
          in: query
          name: cursor
          required: false
          description: The nextCursor of the page before.
      responses:
        "200":
          description: Each with its fields.
          content:
            application/json:
              schema:
                description: Each with its fields.
                additionalProperties: false
                type: object
                required:
                  - items
                  - nextCursor
                properties:
                  items:
                    type: array
                    items:
                      additionalProperties: false
                      type: object
                      required:
                        - name
                        - description
                        - schema
                      properties:
                        name:
                          type: string
                        description:
                          type: string
                        schema:
                          description: The JSON Schema of a job's workload field.
                          type: object
                          properties: {}
                  nextCursor:
                    description: Null on the last page.
                    anyOf:
                      - type: string
                      - type: "null"
        "400":
          description: A query parameter is wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /metrics:
    get:
      operationId: getMetrics
      summary: Read metrics, for Prometheus
      tags:
        - system
      responses:
        "200":
          description: The text format.
          content:
            text/plain:
              schema:
                type: string
  /v1/devices:
    get:
      operationId: listDevices
      summary: List devices
      tags:
        - system
      parameters:
        - schema:
            minimum: 1
            maximum: 1000
            default: 100
            type: integer
          in: query
          name: limit
          required: false
        - schema:
            maxLength: 200
            type: string
          in: query
          name: cursor
          required: false
          description: The nextCursor of the page before.
      responses:
        "200":
          description: Every device that a worker has held.
          content:
            application/json:
              schema:
                description: Every device that a worker has held.
                additionalProperties: false
                type: object
                required:
                  - items
                  - nextCursor
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/Device"
                  nextCursor:
                    description: Null on the last page.
                    anyOf:
                      - type: string
                      - type: "null"
        "400":
          description: A query parameter is wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /healthz:
    get:
      operationId: getHealth
      summary: Is the API alive?
      tags:
        - system
      responses:
        "200":
          description: It is.
          content:
            application/json:
              schema:
                description: It is.
                additionalProperties: false
                type: object
                required:
                  - status
                properties:
                  status:
                    type: string
                    enum:
                      - ok
  /readyz:
    get:
      operationId: getReadiness
      summary: Is it able to run a job?
      tags:
        - system
      responses:
        "200":
          description: It is.
          content:
            application/json:
              schema:
                description: It is.
                additionalProperties: false
                type: object
                required:
                  - status
                properties:
                  status:
                    type: string
                    enum:
                      - ok
        "503":
          description: No worker holds a device, or the store cannot be used.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/invitations:
    post:
      operationId: createInvitation
      summary: Make a link by which a browser becomes a device
      tags:
        - system
      requestBody:
        required: true
        content:
          application/json:
            schema:
              additionalProperties: false
              type: object
              properties:
                name:
                  minLength: 1
                  maxLength: 100
                  description: "The start of the device's name, by which jobs ask for it. Default: \"guest\"."
                  type: string
                autoStart:
                  description: "Default false: the page waits for a click."
                  type: boolean
                expiresInSeconds:
                  exclusiveMinimum: 0
                  maximum: 31622400
                  description: "Default: WGTUNE_INVITATION_SECONDS, or else a day."
                  type: number
      responses:
        "201":
          description: Made.
          content:
            application/json:
              schema:
                additionalProperties: false
                type: object
                required:
                  - id
                  - name
                  - autoStart
                  - createdAt
                  - expiresAt
                  - url
                properties:
                  id:
                    type: string
                  name:
                    type: string
                  autoStart:
                    type: boolean
                  createdAt:
                    format: date-time
                    type: string
                  expiresAt:
                    format: date-time
                    type: string
                  deviceId:
                    description: The device that last opened its link.
                    type: string
                  url:
                    description: The link. It holds a secret that is not stored, so no other reply has it.
                    type: string
                description: Made.
        "400":
          description: A field is wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    get:
      operationId: listInvitations
      summary: List invitations
      tags:
        - system
      parameters:
        - schema:
            minimum: 1
            maximum: 1000
            default: 100
            type: integer
          in: query
          name: limit
          required: false
        - schema:
            maxLength: 200
            type: string
          in: query
          name: cursor
          required: false
          description: The nextCursor of the page before.
      responses:
        "200":
          description: Those that have not ended, oldest first.
          content:
            application/json:
              schema:
                description: Those that have not ended, oldest first.
                additionalProperties: false
                type: object
                required:
                  - items
                  - nextCursor
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/Invitation"
                  nextCursor:
                    description: Null on the last page.
                    anyOf:
                      - type: string
                      - type: "null"
        "400":
          description: A query parameter is wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/invitations/{id}:
    delete:
      operationId: deleteInvitation
      summary: Withdraw an invitation, and disconnect its guest
      tags:
        - system
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "204":
          description: Withdrawn.
        "404":
          description: There is no such invitation.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
servers:
  - url: /
security:
  - key: []
  - {}
tags:
  - name: jobs
    description: Post and manage jobs.
  - name: results
    description: What jobs found.
  - name: system
    description: Devices and health.
