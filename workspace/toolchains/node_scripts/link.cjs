// Usage: link.cjs FETCHED FOLDER...
// node_modules itself is a real folder, since tools keep caches in it. Only the packages are links.
const fs = require("node:fs");
const path = require("node:path");

function link(from, to) {
  fs.mkdirSync(to, { recursive: true });
  for (const entry of fs.readdirSync(from, { withFileTypes: true })) {
    const [source, target] = [path.join(from, entry.name), path.join(to, entry.name)];
    if (entry.name.startsWith("@") || entry.name === ".bin") link(source, target);
    // npm's own links are relative, so a copy leads to the working copy's package and not to its bare manifest.
    else fs.symlinkSync(entry.isSymbolicLink() ? fs.readlinkSync(source) : source, target);
  }
}

const [fetched, ...folders] = process.argv.slice(2);
for (const modules of folders.map((folder) => path.join(folder, "node_modules"))) {
  fs.rmSync(modules, { recursive: true, force: true });
  if (fs.existsSync(path.join(fetched, modules))) link(path.join(fetched, modules), modules);
}
