import { expect, test } from "vitest";
import { contextOf } from "../support/context.ts";

const leadsOf = async (before, after) =>
  (await contextOf(before, after)).result.leads.map(({ path, line, message }) => `${path}:${line} ${message}`);

test("a field that is still read and no longer set is a lead, unless something else sets it", async () => {
  const controller = (body) => `class CartsController\n  def show\n${body}    render\n  end\nend\n`;
  const before = {
    "app/carts_controller.rb": controller("    @line_items = load\n    @page_title = 1\n"),
    "app/show.html.erb": "<h1><%= @page_title %></h1>\n<%= render @line_items %>\n",
    "app/layout.html.erb": "<% @page_title ||= 2 %>\n",
  };
  expect(await leadsOf(before, { "app/carts_controller.rb": controller("") })).toEqual([
    "app/show.html.erb:2 still reads line_items, whose assignment this change removes from app/carts_controller.rb",
  ]);
});

test("a definition that loses its last use is a lead, unless it is decorated or named elsewhere", async () => {
  const before = {
    "checks.py": "def check_regex():\n    pass\n\n@hook\ndef check_path():\n    pass\n\ndef check_size():\n    pass\n",
    "form.py":
      "import checks\n\ndef save():\n    checks.check_regex()\n    checks.check_path()\n    checks.check_size()\n",
    "README.md": "Call `check_size` from a plugin.\n",
  };
  expect(await leadsOf(before, { "form.py": "def save():\n    pass\n" })).toEqual([
    "checks.py:1 defines check_regex, which nothing else here names now that this change removes its use from form.py",
  ]);
});

test("a route that the change may declare through a helper is not called undeclared", async () => {
  const server = 'const app = express();\napp.get("/admin/users", list);\n';
  const after = {
    "server.js": `${server}setupRoute(app, "put", "/plugins/:id/active", activate);\n`,
    "client.js": 'fetch("/admin/plugins/1/active");\nfetch("/admin/themes");\n',
  };
  expect(await leadsOf({ "server.js": server, "client.js": "" }, after)).toEqual([
    expect.stringMatching(/^client.js:2 .*themes, of which no declaration was found/),
  ]);
});
