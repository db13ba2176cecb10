import { z } from 'zod';

/** A server's address as people type it, with or without its scheme. Gives its origin. */
export const serverAddress = z
  .string()
  .trim()
  .transform((typed) => URL.parse(typed.includes('://') ? typed : `https://${typed}`))
  .refine((url) => /^(http|ws)s?:$/.test(url?.protocol ?? ''), {
    error: "Give a server's address.",
    abort: true,
  })
  .refine((url) => !url?.username, "Give a server's address, and not an account's.")
  .transform((url) => String(url?.origin));
