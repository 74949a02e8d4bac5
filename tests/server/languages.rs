//! Pages, refusals and narration for readers of other languages.

use std::fs;

use serde_json::json;
use tempfile::TempDir;

use crate::harness::{Server, parlor, text};

const RULES: &str = r#"export default {
  id: "greet", name: "Greet", players: { min: 2, max: 2 },
  messages: { waves: "{who} waves {count} times.", shy: "Not {count} times!", done: "All done", many: "{n, plural, other {#}}" },
  setup: () => ({ shared: {} }),
  moves: {
    wave: {
      offers: [{ count: 2 }, { count: 9 }],
      play({ seat, name, say, narrate, refuse, finish }, { count }) {
        if (count > 2) refuse(say("shy", { count }));
        narrate(say("waves", { who: name(seat), count }));
        finish({ headline: say("done") });
      },
    },
  },
};"#;

fn game(rules: &str, german: &[u8]) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::create_dir_all(folder.path().join("files/messages")).unwrap();
    fs::write(folder.path().join("rules.js"), rules).unwrap();
    fs::write(folder.path().join("files/messages/de.json"), german).unwrap();
    folder
}

fn test(folder: &TempDir) -> (bool, String) {
    let output = parlor(&["test", folder.path().to_str().unwrap(), "--games=3"]);
    (output.status.success(), text(&output.stderr))
}

#[test]
fn a_page_is_in_the_chosen_language_or_else_the_browsers_best() {
    let server = Server::start();
    for (accepted, cookie, language) in [
        ("de-AT", "", "de"),
        ("fr, ES;q=0.8, en;q=0.7", "", "es"),
        ("de;q=0.5, en-GB", "", "en"),
        ("fr, de;q=0", "", "en"),
        ("*", "", "en"),
        (";q=NaN,,de;q=x;q,-;q=1e99", "", "en"),
        ("de", "a=b; parlor_language=en", "en"),
        ("de", "parlor_language=../index", "de"),
    ] {
        let request = ureq::get(format!("http://{}/r/any", server.address));
        let mut page = request.header("accept-language", accepted).header("cookie", cookie).call().unwrap();
        assert_eq!(page.headers()["vary"], "accept-encoding, accept-language, cookie");
        let html = page.body_mut().read_to_string().unwrap();
        assert!(html.contains(&format!(r#"<html lang="{language}">"#)), "{accepted} {cookie}");
    }
}

#[test]
fn a_refusal_has_its_parameters_beside_the_english() {
    let server = Server::start();
    let (room, players) = server.game::<2>("holdem", json!({}));
    let acting =
        players.iter().find(|it| it.state(&room)["view"]["turn"] == it.state(&room)["seat"]).unwrap();
    assert_eq!(
        acting.act(&room, "1", json!({"type": "raise", "to": 11})).body["error"],
        json!({"code": "below_least_raise", "message": "The least raise is to 20.", "params": {"amount": 20}})
    );
    let long = acting.post("/guests", json!({"name": "a".repeat(41)}));
    assert_eq!(long.body["error"]["params"], json!({"reason": "long", "most": 40}));
    assert_eq!(acting.get("/rooms/nowhere").body["error"].get("params"), None);
}

#[test]
fn a_scripts_words_travel_as_codes_beside_the_english() {
    let folder = game(RULES, "\u{feff}{\"waves\": \"{who} winkt {count}-mal.\"}\r\n".as_bytes());
    let server = Server::alone(TempDir::new().unwrap(), &[&format!("--game={}", folder.path().display())]);
    let (room, [amon, belinda]) = server.game("greet", json!({}));
    assert_eq!(
        amon.act(&room, "1", json!({"type": "wave", "count": 9})).body["error"],
        json!({"code": "refused", "message": "Not 9 times!", "params": {"phrase": {"code": "shy", "params": {"count": 9}}}})
    );
    amon.act(&room, "2", json!({"type": "wave", "count": 2})).ok();
    let phrase = json!({"code": "waves", "params": {"who": "{player:0}", "count": 2}});
    let narrated = json!({"type": "room.narrated", "text": "{player:0} waves 2 times.", "phrase": phrase});
    assert!(belinda.events(&room).contains(&narrated));

    let lobby = belinda.state(&room)["lobby"].take();
    assert_eq!(
        (&lobby["result"]["headline"], &lobby["result"]["phrase"]["code"]),
        (&json!("All done"), &json!("done"))
    );
    assert_eq!(lobby["languages"], json!(["de", "en"]));
    let (_, german) =
        belinda.fetch(&format!("/games/{}/messages/de.json", lobby["version"].as_str().unwrap()));
    assert!(german.contains("winkt") && german.contains("All done"), "{german}");
    server.assert_verifies();
}

#[test]
fn parlor_test_names_what_is_wrong_with_a_catalogue() {
    let whole = br#"{"waves": "a", "shy": "{count, plural, one {Nicht einmal} other {Nicht #-mal}}", "done": "c", "many": "d"}"#;
    assert!(test(&game(RULES, whole)).0);
    for (rules, german, cause) in [
        (RULES.to_owned(), &br#"{"waves": "a", "many": "d"}"#[..], "messages/de.json lacks: done, shy"),
        (
            RULES.to_owned(),
            br#"{"waves": {"one": "a"}}"#,
            "messages/de.json: invalid type: map, expected a string",
        ),
        (RULES.to_owned(), b"{\"waves\": \"\xfc\"}", "messages/de.json: invalid unicode"),
        (RULES.to_owned(), br#"{"shy": "{zahl} Mal"}"#, "`shy` has {zahl}, which the English lacks"),
        (RULES.to_owned(), br#"{"shy": "{count Mal"}"#, "`shy` has a brace without its partner"),
        (RULES.to_owned(), br#"{"shy": "{count,number}"}"#, "`shy` needs a space after each comma"),
        (RULES.replace(r#"say("done")"#, r#"say("done") + "!""#), whole, "cannot be joined"),
        (RULES.replace(r#"say("done")"#, r#"say("over")"#), whole, r#"have no "over""#),
        (RULES.replace(r#"say("done")"#, r#"say("shy")"#), whole, r#"needs the parameter "count""#),
        (RULES.replace(r#"say("done")"#, r#"say("many", {n: 2})"#), whole, "may hold only plain parameters"),
    ] {
        let (passed, said) = test(&game(&rules, german));
        assert!(!passed && said.contains(cause), "{cause}: {said}");
    }
}
