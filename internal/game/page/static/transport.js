// Carries a call to hilo serve. The page without a server has its own file of this name.

// send returns whether the call was answered, its body as a Blob, and its name if it is a file.
export async function send(name, body, signal) {
  try {
    const response = await fetch("api/" + name, { method: "POST", body, signal });
    return { ok: response.ok, blob: await response.blob(), file: response.headers.get("Content-Disposition")?.split("=")[1] };
  } catch (cause) {
    signal.throwIfAborted();
    throw new Error("The server does not answer; is hilo serve still running?", { cause });
  }
}
