import { fromBoardgameIo } from "@parlor/game/boardgame";
import { nim } from "./games";

export default fromBoardgameIo(nim);
