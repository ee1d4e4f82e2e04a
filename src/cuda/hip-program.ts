// Lets nvcc compile a HIP file, without HIP's headers.
import prelude from './hip-program.cu.template?raw';

/** The reader's lines stay as they are, but for those that include HIP's headers. */
export function fromHip(source: string): string {
  const defined = new Set(prelude.match(/\bhip[A-Z]\w*/g));
  const used = new Set(source.match(/\bhip[A-Z]\w*/g));
  // HIP's runtime is CUDA's under another prefix. A name of the reader's own is only renamed.
  const renamings = [...used]
    .filter((name) => !defined.has(name))
    .map((name) => `#define ${name} cuda${name.slice('hip'.length)}\n`);
  const own = source.replace(
    /^[ \t]*#[ \t]*include[ \t]*[<"](hip\/.*|hip_runtime.*)[>"]/gm,
    (line, header: string) =>
      header.includes('cooperative_groups') ? '#include <cooperative_groups.h>' : `// ${line}`,
  );
  return `${prelude}${renamings.join('')}\n${own}`;
}
