import { fileOps } from "../file-ops";

const real = { ...fileOps };

/**
 * Calls `strike(count, name)` at each point where a file operation can be cut short: before every one, and once more
 * in the middle of a write. Returns the function that ends this.
 */
export function watchFileOps(strike) {
  let count = 0;
  for (const [name, operation] of Object.entries(real)) {
    fileOps[name] = (...parameters) => {
      strike(++count, name);
      return operation(...parameters);
    };
  }
  fileOps.write = (descriptor, bytes) => {
    strike(++count, "write");
    real.write(descriptor, bytes.subarray(0, bytes.length >> 1));
    strike(++count, "half a write");
    real.write(descriptor, bytes.subarray(bytes.length >> 1));
  };
  return () => Object.assign(fileOps, real);
}

/** Runs `work` while the operations for which `fails(count, name)` holds throw `code`. */
export function withFaults(fails, code, work) {
  const result = { points: 0, error: undefined, value: undefined };
  const stop = watchFileOps((count, name) => {
    result.points = count;
    if (fails(count, name)) throw Object.assign(new Error(`${code}: ${name}`), { code });
  });
  try {
    result.value = work();
  } catch (error) {
    result.error = error;
  } finally {
    stop();
  }
  return result;
}
