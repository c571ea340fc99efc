import { world } from "../world/current";

const LOCALE = "en-US";
/** After this many looks at a clock that stands still, the code is waiting in a busy loop. */
const BUSY_READS = 500_000;

const createReads = () => ({ count: 0, at: 0 });

function elapsed(): number {
  const { clock } = world;
  const reads = world.part(createReads);
  reads.count = reads.at === clock.now ? reads.count + 1 : 0;
  if (reads.count > BUSY_READS) clock.advanceTo(clock.now + 1);
  reads.at = clock.now;
  return clock.exact;
}

export const performance = {
  now: elapsed,
  get timeOrigin() {
    return world.clock.startDate;
  },
};

type Method = (this: unknown, ...args: unknown[]) => unknown;
const methodsOf = (owner: object) => owner as Record<string, Method>;

/** Gives `Date` virtual time, and every machine the same zone (UTC) and default locale. */
export function installDate(): void {
  const RealDate = Date;
  const now = () => world.clock.startDate + elapsed();
  const realOffset = RealDate.prototype.getTimezoneOffset;
  const realParse = RealDate.parse;

  const parse = (value: string) => {
    const text = String(value).trim();
    const isoDay = /^[+-]?\d{4,6}(-\d\d){0,2}$/.test(text);
    const zoned = /\dZ\b|\b(UTC?|GMT|Z|[ECMP][SD]T)\b|:\d\d(\.\d+)?\s*[+-]\d\d/i.test(text);
    const time = realParse(text);
    return isoDay || zoned ? time : time - realOffset.call(new RealDate(time)) * 60_000;
  };
  const timeOf = (args: unknown[]) => {
    if (args.length === 0) return now();
    if (args.length > 1) return RealDate.UTC(...(args as [number, number]));
    return typeof args[0] === "string" ? parse(args[0]) : args[0];
  };
  Object.assign(RealDate, { now, parse });
  RealDate.prototype.constructor = globalThis.Date = new Proxy(RealDate, {
    construct: (target, args, subclass) => Reflect.construct(target, [timeOf(args)], subclass),
    apply: () => new RealDate(now()).toString(),
  });

  const date = methodsOf(RealDate.prototype);
  for (const name of Object.getOwnPropertyNames(date)) {
    if (/^[gs]etUTC/.test(name)) date[name.replace("UTC", "")] = date[name]!;
  }
  date.getTimezoneOffset = () => 0;
  const zone = "GMT+0000 (Coordinated Universal Time)";
  const forms = {
    toDateString: "$1 $3 $2 $4",
    toTimeString: `$5 ${zone}`,
    toString: `$1 $3 $2 $4 $5 ${zone}`,
  };
  for (const [name, form] of Object.entries(forms)) {
    date[name] = function () {
      return (this as Date).toUTCString().replace(/^(\w+), (\d+) (\w+) (\S+) (\S+) GMT$/, form);
    };
  }

  const withDefaults = ([locale, options]: unknown[]) => [
    locale ?? LOCALE,
    { timeZone: "UTC", ...(options as object) },
  ];
  for (const owner of [date, methodsOf(Number.prototype)]) {
    for (const name of Object.getOwnPropertyNames(owner).filter((n) => n.startsWith("toLocale"))) {
      const real = owner[name]!;
      owner[name] = function (...args) {
        return real.apply(this, withDefaults(args));
      };
    }
  }
  const format = Object.getOwnPropertyDescriptor(Intl.DateTimeFormat.prototype, "format")!.get!;
  Object.defineProperty(Intl.DateTimeFormat.prototype, "format", {
    get(this: Intl.DateTimeFormat) {
      return (time: Date | number = now()) => format.call(this)(time);
    },
  });
  for (const name of ["DateTimeFormat", "NumberFormat"]) {
    methodsOf(Intl)[name] = new Proxy(methodsOf(Intl)[name]!, {
      construct: (target, args) => Reflect.construct(target, withDefaults(args)),
      apply: (target, _this, args) => Reflect.construct(target, withDefaults(args)),
    });
  }
}
