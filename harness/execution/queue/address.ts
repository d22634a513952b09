import { InputError } from "../../../games/input-error.ts";

export function parseAddress(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  // The text is not quoted back, since it may hold a password.
  if (
    !url ||
    !["redis:", "rediss:"].includes(url.protocol) ||
    url.hostname === "" ||
    !/^(\/\d*)?$/.test(url.pathname)
  ) {
    throw new InputError(
      "--queue must look like redis://HOST:PORT or rediss://:PASSWORD@HOST:PORT/DB, " +
        "with any / ? # or % in the password percent-encoded",
    );
  }
  return url;
}
