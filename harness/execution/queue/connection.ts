import { isIP } from "node:net";
import { Redis } from "ioredis";
import { messageOf } from "../../../games/input-error.ts";
import { HarnessError } from "../../base/errors.ts";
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

/** BullMQ tries a refused command again for ever, so what it needs is tried first. Returns the eviction policy. */
async function probe(redis: Redis): Promise<string> {
  const needing = (what: string) => (error: unknown) => {
    if (!isRefusal(error) || /NOAUTH|WRONGPASS/.test(messageOf(error))) throw error;
    throw new Error(`the queue needs ${what}, and Redis says: ${messageOf(error)}`);
  };
  const info = await redis.info().catch(needing("the INFO command"));
  const version = /^redis_version:(\d+)\S*/m.exec(info);
  if (version && Number(version[1]) < 5)
    throw new Error(`the queue needs Redis 5 or later, and this is ${version[0].split(":")[1]}`);
  const policy = /^maxmemory_policy:(\S+)/m.exec(info)?.[1] ?? "noeviction";
  await redis.eval("return 1", 1, "turneu:runs").catch(needing("scripts (EVAL and EVALSHA) and the keys turneu:*"));
  await redis
    .evalsha("0".repeat(40), 0)
    .catch((error: unknown) => messageOf(error).startsWith("NOSCRIPT") || needing("the EVALSHA command")(error));
  return policy;
}

/** Redis has said no, and will again. Other errors pass with a restart. */
export function isRefusal(error: unknown): boolean {
  return (
    error instanceof Error && error.name === "ReplyError" && !/^(LOADING|BUSY|UNBLOCKED|NOSCRIPT)/.test(error.message)
  );
}

/** The first attempt fails fast. Once it has worked, the connection is retried for as long as it is open. */
export async function connect(text: string, warn: (message: string) => void): Promise<Connection> {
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
    // ioredis names no server by itself, and hosted ones choose their certificate by it.
    tls: url.protocol === "rediss:" ? { servername: isIP(host) ? undefined : host } : undefined,
    enableReadyCheck: false,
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
  const silence = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error(`no answer within ${CONNECT_MS / 1000}s`)), CONNECT_MS);
  });
  try {
    const policy = await Promise.race([redis.connect().then(() => probe(redis)), silence]);
    if (trouble) throw trouble;
    if (policy !== "noeviction")
      warn(`Redis at ${address} may drop batches when it is full (${policy}); set its maxmemory-policy to noeviction`);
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
