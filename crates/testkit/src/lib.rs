//! What Skald's tests share: a game in memory, bots, and throwaway servers.
