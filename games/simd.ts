/** The exports of a kernel built from AssemblyScript, or undefined on a runtime without WebAssembly SIMD. */
export function loadKernel<Exports>(base64: string): (Exports & { memory: WebAssembly.Memory }) | undefined {
  if (typeof WebAssembly === "undefined") return undefined;
  const bytes = Buffer.from(base64, "base64");
  if (!WebAssembly.validate(bytes)) return undefined;
  return new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports as Exports & { memory: WebAssembly.Memory };
}

const PAGE_BYTES = 65536;

/** Grows a kernel's memory to hold `bytes`. Views of the old buffer die when it grows. */
export function reserve(memory: WebAssembly.Memory, bytes: number): ArrayBuffer {
  const missing = bytes - memory.buffer.byteLength;
  if (missing > 0) memory.grow(Math.ceil(missing / PAGE_BYTES));
  return memory.buffer;
}
