//! What a room does while people are away.

use parlor_host::Blueprint;
use parlor_lobby::RoomId;
use serde_json::json;
use tempfile::TempDir;

use crate::world::{World, serve, user};

/// "maker" is player 0, and "guest" player 1.
async fn room_for_two(world: &World) -> RoomId {
    let room = world.open("maker", "rps", json!({})).await;
    world.command(&room, "guest", json!({"type": "join"})).await.unwrap();
    room
}

#[test]
fn the_hosts_role_moves_after_a_minute_and_comes_back() {
    serve(TempDir::new().unwrap().path(), 0, async |world| {
        let room = room_for_two(world).await;
        let (page, _guest) = (world.connect(&room, "maker").await, world.connect(&room, "guest").await);
        world.pass_minutes(10);
        world.disconnect(&room, &page).await;
        world.pass_seconds(59);
        assert_eq!(world.command(&room, "guest", json!({"type": "start"})).await.unwrap_err(), "not_host");
        world.pass_seconds(1);
        assert_eq!(world.settle(&room).await["host"], 1);

        // A stand-in can free the maker's seat, but cannot shut them out.
        for _ in 0..2 {
            world.command(&room, "guest", json!({"type": "remove", "player": 0})).await.unwrap();
        }
        world.command(&room, "maker", json!({"type": "join"})).await.unwrap();
        world.command(&room, "maker", json!({"type": "start"})).await.unwrap();
        assert_eq!(world.archive.verify(&room).await.unwrap().fault, None);
    });
}

#[test]
fn a_host_without_a_socket_is_present_through_any_request() {
    serve(TempDir::new().unwrap().path(), 0, async |world| {
        let room = room_for_two(world).await;
        let _guest = world.connect(&room, "guest").await;
        let seq = world.state(&room, "maker").await["seq"].clone();
        for _ in 0..5 {
            world.pass_seconds(50);
            world.settle(&room).await;
            assert_eq!(world.state(&room, "maker").await["seq"], seq);
        }
        world.pass_seconds(60);
        assert_eq!(world.settle(&room).await["host"], 1);
        world.command(&room, "maker", json!({"type": "start"})).await.unwrap();
    });
}

#[test]
fn someone_alone_with_bots_gets_their_seat_back_on_a_new_phone() {
    serve(TempDir::new().unwrap().path(), 0, async |world| {
        let blueprint = Blueprint { bots: vec!["random".into()], ..Blueprint::new("rps".into()) };
        let made = world.host.new_rooms.open(&user("old phone"), blueprint).await.unwrap();
        let claim = json!({"type": "claim", "invite": made.invite, "player": 0});
        world.command(&made.id, "new phone", claim).await.unwrap();
        let take = async || {
            world.command(&made.id, "new phone", json!({"type": "hand_over", "from": 0, "to": 2})).await
        };
        assert_eq!(take().await.unwrap_err(), "not_host");
        world.pass_minutes(1);
        take().await.unwrap();
        let state = world.state(&made.id, "new phone").await;
        assert_eq!(
            json!([state["seat"], state["lobby"]["host"], state["lobby"]["standing_in"]]),
            json!([0, 0, false])
        );
    });
}

#[test]
fn a_room_outlives_its_turn_clock() {
    serve(TempDir::new().unwrap().path(), 0, async |world| {
        let room = world.open("maker", "habitat", json!({"turn_seconds": 86_400})).await;
        world.command(&room, "guest", json!({"type": "join"})).await.unwrap();
        world.command(&room, "maker", json!({"type": "start"})).await.unwrap();
        world.pass_minutes(47 * 60);
        assert_eq!(world.settle(&room).await["status"], "playing");
        world.pass_minutes(25 * 60);
        assert_eq!(world.settle(&room).await["ending"], "abandoned");
    });
}
