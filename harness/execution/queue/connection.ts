import { Redis } from "ioredis";
import { HarnessError, messageOf } from "../../base/errors.ts";
import { parseAddress } from "./address.ts";

const CONNECT_MS = 4000;
const RETRY_MS = 300;

function decoded(part: string): string | undefined {
  try {
    return decodeURIComponent(part) || undefined;
  } catch {
    return part;
  }
}

export interface Connection {
  redis: Redis;
  /** Without the password: safe to print. */
  address: string;
}

/** The first attempt fails fast. Once it has worked, the connection is retried for as long as it is open. */
export async function connect(text: string): Promise<Connection> {
  const url = parseAddress(text);
  const host = url.hostname.replace(/^\[|\]$/g, "");
  const address = `${url.protocol}//${url.hostname}:${url.port || 6379}${url.pathname}`;
  let hasWorked = false;
  let trouble: unknown;
  const redis = new Redis({
    host,
    port: Number(url.port || 6379),
    db: Number(url.pathname.slice(1)),
    username: decoded(url.username),
    password: decoded(url.password),
    tls: url.protocol === "rediss:" ? {} : undefined,
    lazyConnect: true,
    connectTimeout: CONNECT_MS,
    // BullMQ needs commands to wait out a lost connection.
    maxRetriesPerRequest: null,
    retryStrategy: () => (hasWorked ? RETRY_MS : null),
  });
  redis.on("error", (error) => {
    trouble ??= error;
  });
  let timer: NodeJS.Timeout | undefined;
  const silence = new Promise((_, reject) => {
    timer = setTimeout(() => reject(new Error(`no answer within ${CONNECT_MS / 1000}s`)), CONNECT_MS);
  });
  try {
    await Promise.race([redis.connect().then(() => redis.ping()), silence]);
    if (trouble) throw trouble;
  } catch (error) {
    redis.disconnect();
    const cause = messageOf(trouble ?? error) || "the connection was refused";
    const why = /WRONGPASS|NOAUTH|invalid password/i.test(cause) ? "the password is wrong or missing" : cause;
    throw new HarnessError(`cannot use Redis at ${address}: ${why}`);
  } finally {
    clearTimeout(timer);
  }
  hasWorked = true;
  return { redis, address };
}

/** A connection of its own for commands that block. */
export function another(redis: Redis): Redis {
  return redis.duplicate({ lazyConnect: false }).on("error", () => {});
}
