//! `parlor new --typescript`: a Vite project, with its own copy of the package `@parlor/game`.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Context;
use parlor_room::json::to_text;

macro_rules! files {
    ($folder:literal: $($path:literal),*) => {
        [$(($path, include_str!(concat!("../packages/", $folder, "/", $path)))),*]
    };
}

const PROJECT: [(&str, &str); 9] = files!(
    "template": "README.md", "index.html", "package.json", "tsconfig.json", "vite.config.ts",
    "src/rules.ts", "src/rules.test.ts", "src/screen.ts", "src/style.css"
);
const PACKAGE: [(&str, &str); 12] = files!(
    "game": "package.json", "src/index.ts", "src/types.ts", "src/screen.ts", "src/react.ts", "src/svelte.ts",
    "src/boardgame.ts", "src/boardgame-react.ts", "src/messages.ts", "src/program.ts", "src/testing.ts", "src/vite.ts"
);

const NEXT_DEPENDENCY: &str = "\"@types/node\"";

pub fn make(folder: &Path, id: &str, title: &str) -> anyhow::Result<()> {
    // The npm package's launcher sets this, to the version or the folder by which a project can depend on it.
    let npm_package = std::env::var("PARLOR_NPM_PACKAGE").ok();
    let server = npm_package.as_deref().map(|it| format!("\"@parlor/server\": {},\n    ", to_text(&it)));
    let named = |text: &str| {
        let text = text.replace("my-game", id).replace("My game", title);
        text.replace(NEXT_DEPENDENCY, &(server.clone().unwrap_or_default() + NEXT_DEPENDENCY))
    };
    // In single quotes, nothing in the path is expanded.
    let program = format!("PARLOR_BIN='{}'\n", std::env::current_exe()?.display());
    let mut others = vec![(".gitignore", "/node_modules\n/dist\n/parlor-data\n/.env.local\n".to_owned())];
    others.extend(npm_package.is_none().then_some((".env.local", program)));
    let project = PROJECT.map(|(path, text)| (path, named(text))).into_iter().chain(others);
    let package = PACKAGE.map(|(path, text)| (folder.join("parlor").join(path), text.to_owned()));
    for (path, text) in project.map(|(path, text)| (folder.join(path), text)).chain(package) {
        let written =
            path.parent().map_or(Ok(()), std::fs::create_dir_all).and_then(|()| std::fs::write(&path, text));
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(writeln!(
        io::stdout(),
        "Made {}. The rules are in src/rules.ts, and the screen in src/screen.ts. In that folder:\n\n  \
         npm install\n  \
         npm run dev    play it, with every seat side by side\n  \
         npm test       check the rules\n  \
         npm start      play it with friends on your network",
        folder.display()
    )?)
}
