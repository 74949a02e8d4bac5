import { fromBoardgameIo } from "@parlor/game/boardgame";
import { market } from "./games";

export default fromBoardgameIo(market);
