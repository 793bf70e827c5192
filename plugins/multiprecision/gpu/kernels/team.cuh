// A team of LANES threads shares a number of WORDS words. Each lane holds one digit of it: kDigit words, with
// the lowest in lane 0. In CUDA, teams that tile a warp exchange words by shuffles. Others go through shared
// memory, so every thread of a block must make every exchange.

enum { kDigit = WORDS / LANES };

// A digit that is too long for registers lives in local memory, where unrolling would only make more code.
#ifdef ROLLED_CHAINS
#define EACH_WORD ROLLED
#else
#define EACH_WORD UNROLLED
#endif

typedef struct {
  u32 lane;
  SHARED u32* workspace;  // a digit for each lane
} Team;

#if LANES == 1

INLINED void words_from(Team team, u32 lane, u32* to, const u32* own, int count) {
  EACH_WORD for (int k = 0; k < count; ++k) {
    to[k] = own[k];
  }
}

INLINED u32 lanes_where(Team team, bool holds) {
  return holds;
}

#elif defined(__CUDACC__) && 32 % LANES == 0

// The host launches whole warps.
INLINED void words_from(Team team, u32 lane, u32* to, const u32* own, int count) {
  EACH_WORD for (int k = 0; k < count; ++k) {
    to[k] = __shfl_sync(~0u, own[k], lane, LANES);
  }
}

INLINED u32 lanes_where(Team team, bool holds) {
  return __ballot_sync(~0u, holds) >> (THREAD_IN_BLOCK % 32 - team.lane) & ~0u >> (32 - LANES);
}

#else

// Gives each lane the words of the lane that it names, modulo LANES.
INLINED void words_from(Team team, u32 lane, u32* to, const u32* own, int count) {
  EACH_WORD for (int k = 0; k < count; ++k) {
    team.workspace[k * LANES + team.lane] = own[k];
  }
  BARRIER();
  EACH_WORD for (int k = 0; k < count; ++k) {
    to[k] = team.workspace[k * LANES + lane % LANES];
  }
  BARRIER();
}

// A bit for each lane.
INLINED u32 lanes_where(Team team, bool holds) {
  team.workspace[team.lane] = holds;
  BARRIER();
  u32 bits = 0;
  UNROLLED for (int lane = 0; lane < LANES; ++lane) {
    bits |= team.workspace[lane] << lane;
  }
  BARRIER();
  return bits;
}

#endif

INLINED u32 word_from(Team team, u32 lane, u32 own) {
  u32 word;
  words_from(team, lane, &word, &own, 1);
  return word;
}

// Bit i is the carry into lane i, and bit LANES the one out of the number. A lane either makes a carry, or
// passes on one that reaches it, so a binary addition finds them all at once.
INLINED u64 carries_among(Team team, bool makes, bool passes) {
  const u64 passing = lanes_where(team, passes);
  return (((u64)lanes_where(team, makes) << 1) + passing) ^ passing;
}
