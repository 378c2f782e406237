//! Skald's HTTP, SSE and WebSocket gateway.
