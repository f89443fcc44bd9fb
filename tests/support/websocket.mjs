// Lends Node before version 22 the WebSocket that later ones have.
import WebSocket from "ws";

globalThis.WebSocket ??= WebSocket;
