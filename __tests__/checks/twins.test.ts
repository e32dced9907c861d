import { expect, test } from "vitest";
import { diffAnswer } from "../../src/engine.ts";
import { applySplices } from "../../src/workspace/splice.ts";
import { changesIn, repositoryOfChanges } from "../support/diffs.ts";

// A line that ends in "<-" has a lead. The lines that start with "=>" are what its patch makes of it, if it has one.
const CASES = `
=== a test that is replaced twice, and not the definition of what replaces it
--- lists.ts
 export const isEmpty = (list: unknown[]) => list.length === 0;
--- summary.ts
 import { isEmpty } from "./lists";
 export function guestLine(guests: string[]) {
-  if (guests.length === 0) return "Nobody";
+  if (isEmpty(guests)) return "Nobody";
 }
 export function menuLine(dishes: string[]) {
-  if (dishes.length === 0) return "No menu";
+  if (isEmpty(dishes)) return "No menu";
 }
 export function giftLine(party) {
   if (party.gifts.length === 0) return "No gifts"; // Kept. <-
 =>  if (isEmpty(party.gifts)) return "No gifts"; // Kept.
   if (party.seats.length === 1) return "One";
 }
--- tables.ts
 export const noTables = (tables: string[]) => tables.length === 0; <-
=== an await where the call stands alone, with no patch in a function that is not async
--- Audit.cs
 class Audit {
   async Task Close(string owner) {
-    Log.RecordAsync(owner, "closed");
+    await Log.RecordAsync(owner, "closed");
   }
   async Task Freeze(string clerk) {
-    Log.RecordAsync(clerk, "frozen");
+    await Log.RecordAsync(clerk, "frozen");
   }
   async Task Block(string holder) {
     Log.RecordAsync(holder, "blocked"); <-
 =>    await Log.RecordAsync(holder, "blocked");
   }
   void Note(string holder) {
     Log.RecordAsync(holder, "noted"); <-
   }
   Task Repay(string holder) {
     return Log.RecordAsync(holder, "repaid");
   }
 }
=== an argument, in a call that is laid out otherwise
--- forecast.py
 import requests
 def hourly(url):
-    return requests.get(url).json()
+    return requests.get(url, timeout=10).json()
 def daily(endpoint):
-    reply = requests.get(endpoint)
+    reply = requests.get(endpoint, timeout=10)
--- radar.py
 import requests
 def radar(tile, names):
     picture = requests.get(
         tile.address, <-
 =>        tile.address, timeout=10,
     )
     return requests.get(tile, timeout=300), names.get(tile)
=== a statement, whatever follows it, and not where it already is
--- read.go
 package p
 func A(name string) int {
 	f, err := os.Open(name)
 	if err != nil {
 		return 0
 	}
+	defer f.Close()
 	return count(f)
 }
 func B(path string) int {
 	in, err := os.Open(path)
 	if err != nil {
 		return 0
 	}
+	defer in.Close()
 	sum := add(in)
 	return sum
 }
--- more.go
 package p
 func C(path string) int {
 	src, err := os.Open(path)
 	if err != nil {
 		return 0
 	} <-
 =>	}
 =>	defer src.Close()
 	show(src)
 	return 1
 }
 func D(path string) int {
 	src, err := os.Open(path)
 	if err != nil {
 		return 0
 	}
 	show(src)
 	src.Close()
 	return 1
 }
=== a guard of several lines, in a file that is indented otherwise
--- names.kt
 fun given(form: Form): String {
     val first = form.optional("given")
+    if (first == null) {
+        return ""
+    }
     return first.trim()
 }
 fun family(form: Form): String {
     val last = form.optional("family")
+    if (last == null) {
+        return ""
+    }
     return last.trim()
 }
--- address.kt
 fun town(sheet: Form): String {
 	val place = sheet.optional("town") <-
 =>	val place = sheet.optional("town")
 =>	if (place == null) {
 =>		return ""
 =>	}
 	return place.trim()
 }
=== a ? that only a function with the same sort of result can take
--- src/lib.rs
 fn title(page: &Path) -> io::Result<String> {
-    let text = fs::read_to_string(page).unwrap();
+    let text = fs::read_to_string(page)?;
     Ok(text)
 }
 fn count(draft: &Path) -> io::Result<usize> {
-    let body = fs::read_to_string(draft).unwrap();
+    let body = fs::read_to_string(draft)?;
     Ok(body.len())
 }
 fn style(sheet: &Path) -> io::Result<String> {
     let css = fs::read_to_string(sheet).unwrap(); <-
 =>    let css = fs::read_to_string(sheet)?;
     Ok(css)
 }
 fn banner(file: &Path) -> String {
     let notice = fs::read_to_string(file).unwrap(); <-
     notice
 }
=== a call of a namesake is no twin
--- a.py
 from cache import fetch
 def one(key):
-    return fetch(key)
+    return fetch(key, fresh=True)
 def two(name):
-    print(fetch(name))
+    print(fetch(name, fresh=True))
--- cache.py
 def fetch(key, fresh=False): ...
--- b.py
 def fetch(ball): ...
 def play(ball):
     return fetch(ball)
=== one edit, in a copy
--- crates.rb
 def last_crate(crates)
-  crates[crates.length].upcase
+  crates[crates.length - 1].upcase
 end
--- loading.rb
 def top_crate(crates)
   crates[crates.length].upcase <-
 =>  crates[crates.length - 1].upcase
 end
=== one edit that needs a parameter which the copy lacks
--- invoices.py
 def write_invoices(out, rows, separator):
-    writer = csv.writer(out, delimiter=",")
+    writer = csv.writer(out, delimiter=separator)
     writer.writerows(rows)
--- payroll.py
 def write_bank_file(out, rows):
     writer = csv.writer(out, delimiter=",")
     writer.writerows(rows)
=== a query in a file with no grammar
--- monthly.sql
 SELECT customer_id, SUM(amount_cents)
 FROM ledger_entries
-WHERE booked_at > :period_start
+WHERE booked_at >= :period_start
 GROUP BY customer_id;
--- yearly.sql
 SELECT customer_id, SUM(amount_cents)
 FROM ledger_entries
 WHERE booked_at > :period_start <-
 =>WHERE booked_at >= :period_start
 GROUP BY customer_id;
=== an image's version, and not another image's
--- Dockerfile
-FROM golang:1.22 AS build
+FROM golang:1.23 AS build
--- ci.yml
 image: golang:1.22 <-
 =>image: golang:1.23
 proxy: nginx:1.22
=== a package's version, and not another package's
--- a/a.csproj
-<PackageReference Include="Serilog" Version="3.0.4" />
+<PackageReference Include="Serilog" Version="3.1.0" />
 <PackageReference Include="Polly" Version="8.0.0" />
--- b/b.csproj
 <PackageReference Include="Dapper" Version="3.0.4" />
 <PackageReference Include="Serilog" Version="3.0.4" /> <-
 =><PackageReference Include="Serilog" Version="3.1.0" />
=== an event's name
--- orders.js
-bus.emit("order.placed");
+bus.emit("order.created");
--- mail.js
 bus.on("order.placed", send); <-
 =>bus.on("order.created", send);
 bus.on("order.placed.late", warn);
`;

const marked = changesIn(CASES);
const mapFiles = (files, change) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path, change(text)]));
const plain = (files) => mapFiles(files, (text) => text.replace(/^=>.*\n/gm, "").replace(/ <-$/gm, ""));
const dir = repositoryOfChanges(marked.map(({ before, after }) => ({ before: plain(before), after: plain(after) })));

test.each(marked.map((change, index) => ({ ...change, index })))("$title", async ({ after, index }) => {
  const { open } = (await diffAnswer({ repo: dir, range: `change-${index}^!` })).analysis.leads;
  const places = Object.entries(after).flatMap(([path, text]) =>
    text
      .replace(/^=>.*\n/gm, "")
      .split("\n")
      .flatMap((line, at) => (line.endsWith(" <-") ? `${path}:${at + 1}` : [])),
  );
  expect(open.map(({ file, line }) => `${file.path}:${line}`).sort()).toEqual(places.sort());

  const patched = Object.entries(plain(after)).map(([path, text]) => {
    const splices = open.flatMap(({ patch = [] }) => patch).filter(({ file }) => file.path === path);
    return [path, applySplices(text.split("\n"), splices).join("\n")];
  });
  const expected = mapFiles(after, (text) => text.replace(/^.* <-\n(?==>)|^=>| <-$/gm, ""));
  expect(Object.fromEntries(patched)).toEqual(expected);
});
