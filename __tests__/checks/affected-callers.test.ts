import { expect, test } from "vitest";
import { analyseDiff } from "../../src/analysis.ts";
import { affectedCallers } from "../../src/checks/affected-callers.ts";
import { openChange } from "../../src/workspace/open.ts";
import { importRepository } from "../support/imported.ts";
import { versionsOf } from "../support/marked-edits.ts";
import { filesOf } from "../support/repository.ts";

/** Each line that should get a lead ends in a comment with its rule. */
const FILES = {
  "nulls.py": `def find(n, lax=True):«¦
    if lax and n not in ROOMS:
        return None»
    return ROOMS[n]
def direct(n):
    return find(n).rate  # unchecked-null
def logged(n):
    room = find(n)  # unchecked-null
    print(room)
    return room["rate"]
def unpacked(n):
    a, b = find(n)  # unchecked-null
def strict(n):
    return find(n, lax=False).rate
def checked(n):
    room = find(n)
    if not room:
        return 0
    return room.rate
def checked_last(n):
    room = find(n)
    return room.rate if room else 0
def asked_first(n):
    if find(n):
        return find(n).rate
def defaulted(n):
    room = find(n) or SPARE
    return room.rate
def passed_on(n):
    return find(n)`,
  "zero.py": `def page(limit=None):«¦
    if limit is not None:
        return None»
    return ALL
def zero():
    return page(limit=0).size  # unchecked-null
def unset():
    return page().size`,
  "nulls.ts": `async function load(id: string): Promise<User«¦ | undefined»> {
  return users[id];
}
async function a(id) {
  const { name } = await load(id); // unchecked-null
}
async function b(id) {
  return (await load(id)).name; // unchecked-null
}
async function c(id) {
  const user = await load(id);
  return user?.name;
}
function d(id) {
  return load(id).then(show);
}
async function e(id) {
  const user = await load(id);
  assertFound(user);
  return user.name;
}`,
  "nulls.rb": `def room(n)«¦
  return unless ROOMS.key?(n)»
  ROOMS.fetch(n)
end
def a(n)
  room(n).rate # unchecked-null
end
def b(n)
  room(n)&.rate
  room(n).present?
end
def c(n)
  found = room(n)
  found.rate if found
end`,
  "p/nulls.go": `package p
func Get(n int) (*Room, error) {
	if n > 9 {
		return nil, «ErrGone¦nil»
	}
	return &Room{}, nil
}
func a() int {
	room, err := Get(1) // unchecked-null
	if err != nil {
		return 0
	}
	return room.Rate
}
func b() int {
	room, err := Get(1)
	if err != nil || room == nil {
		return 0
	}
	return room.Rate
}`,
  "Nulls.java": `class Nulls {
  Room get(int n) {«¦
    if (n > 9) return null;»
    return new Room();
  }
  int a() {
    Room room = get(1); // unchecked-null
    return room.rate();
  }
  int b() {
    Room room = get(1);
    return room == null ? 0 : room.rate();
  }
}`,
  "Nulls.cs": `class Nulls {
  Room Get(int n) => «new Room()¦n > 9 ? null : new Room()»;
  int A() {
    Room room = Get(1); // unchecked-null
    return room.Rate;
  }
  int B() => Get(1)?.Rate ?? 0;
}`,
  "nulls.php": `<?php
function room($n): «¦?»Room {
  return make($n);
}
function a() {
  $room = room(1); // unchecked-null
  return $room->rate;
}
function b() {
  return room(1)?->rate;
}`,
  "nulls.c": `struct room *get(int n) {«¦
  if (n > 9) return NULL;»
  return &rooms[n];
}
int a(void) {
  struct room *r = get(1); // unchecked-null
  return r->rate;
}
int b(void) {
  struct room *r = get(1);
  if (!r) return 0;
  return r->rate;
}`,
  "errors.py": `class ShopError(Exception):
    pass
class Gone(ShopError):
    pass
def swapped(n):
    raise «KeyError¦Gone»(n)
def a(n):
    try:
        swapped(n)  # catches-old-error
    except KeyError:
        pass
def b(n):
    try:
        swapped(n)
    except (KeyError, ShopError):
        pass
def fetch(n):
    if n not in ALL:
        «return None¦raise Gone(n)»
    return ALL[n]
def c(n):
    item = fetch(n)  # tests-old-failure
    if item is None:
        return 0
def d(n):
    return fetch(n).name
def guarded(n):«¦
    if n < 0:
        raise ValueError(n)»
    go(n)
def e(n):
    guarded(n)
def f(n):
    try:
        guarded(int(n))
    except ValueError:
        pass`,
  "errors.ts": `function charge(card) {«¦
  if (card.isExpired) throw new Expired();»
  send(card);
}
function a(card) {
  «charge(card);¦try {
    charge(card);
  } catch (error) {
    warn(error);
  }»
}
function b(card) {
  charge(card); // unhandled-error
}
function c(card) {
  try {
    charge(card);
  } catch {}
}
function d(card) {
  return charge(card).catch(warn);
}`,
  "errors.rb": `def pay(card)
  raise «Declined¦Expired» if card.old?
end
def e(card)
  pay(card) # catches-old-error
rescue Declined
  nil
end
def f(card)
  pay(card)
rescue => e
  nil
end`,
  "Errors.java": `class Errors {
  void pay(Card card) {
    «go()¦throw new Expired()»;
  }
  void a() {
    try { pay(card); } catch (Expired e) { }
  }
  void b() {
    pay(card); // unhandled-error
  }
  void c() throws Expired {
    pay(card);
  }
}`,
  "defaults.py": `def wait(job, seconds=«30¦5», tags=«[]¦None»«¦, unit="s"»):«¦
    tags = tags or []»
    go(job)
wait(1)  # omitted-default
wait(1, 9)
wait(1, seconds=9)
wait(*given)`,
  "defaults.js": `function toast({ text, seconds = «4¦9» }) {}
toast({ text: "a" }); // omitted-default
toast({ text: "a", seconds: 1 });
toast(options);`,
  "Defaults.kt": `fun retry(job: Job, times: Int = «3¦1») = go(job)
fun a() = retry(job) // omitted-default
fun b() = retry(job, times = 2)`,
  "defaults.swift": `func pad(_ text: String, from start: Int = 0, to width: Int = «8¦4») {}
func a() { pad("a", from: 1) } // omitted-default
func b() { pad("a", to: 2) }`,
  "waits.js": `«¦async »function isAllowed(user) {
  return user.isAdmin;
}
function a(user) {
  if (isAllowed(user)) go(); // unawaited-result
}
async function b(user) {
  if (await isAllowed(user)) go();
}
function c(user) {
  return isAllowed(user);
}`,
  "waits.py": `«¦async »def flush():
    go()
def a():
    flush()  # unawaited-result
def b():
    asyncio.run(flush())`,
};

test("a caller gets a lead when it does not cope with what changed, and only then", async () => {
  const side = (at) => Object.fromEntries(Object.entries(FILES).map(([path, text]) => [path, versionsOf(text)[at]]));
  const { dir } = importRepository(filesOf(side(0)), filesOf(side(1)));
  const { change, workspace } = analyseDiff(await openChange({ repo: dir, range: "HEAD^!" }));
  const expected = Object.entries(side(1)).flatMap(([path, text]) =>
    text.split("\n").flatMap((line, at) => {
      const rule = / (?:#|\/\/) ([a-z-]+)$/.exec(line)?.[1];
      return rule ? `${path}:${at + 1} ${rule}` : [];
    }),
  );
  const raised = affectedCallers(change, workspace).map(({ file, line, rule }) => `${file.path}:${line} ${rule}`);
  expect(raised.sort()).toEqual(expected.sort());
});
