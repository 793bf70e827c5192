// The kernels, for CUDA and OpenCL alike. One launch does operations `first` to `end` - 1 of a batch of
// `count`: team t of `teams` takes first + t, first + t + teams, and so on. No team spans two blocks.

#include "strategy.cuh"

INLINED u32 first_team_of_block(void) {
  return BLOCK_INDEX * (BLOCK_SIZE / kLanes);
}

// `base` is the operation of the block's first team.
INLINED Task task_at(GLOBAL const u32* inputs, GLOBAL u32* results, u32 count, u32 base, u32 end, u32 teams,
                     SHARED u32* shared) {
  const u32 team = THREAD_IN_BLOCK / kLanes;
  Task task;
  task.inputs = inputs;
  task.results = results;
  task.count = count;
  task.index = base + team;
  task.lane = THREAD_IN_BLOCK % kLanes;
  task.active = team < BLOCK_SIZE / kLanes && first_team_of_block() + team < teams && task.index < end;
  task.workspace = shared + team * kWorkspaceWords;
  return task;
}

#ifdef STRATEGY_DYNAMIC
#include "dynamic.cuh"
#else

// A whole block goes round these loops together, so that its idle threads reach the barriers too.

KERNEL scalar_multiply(GLOBAL const u32* inputs, GLOBAL u32* results, u32 count, u32 first, u32 end,
                       u32 teams AND_SHARED_WORDS) {
  ROLLED for (u32 base = first + first_team_of_block(); base < end; base += teams) {
    const Task task = task_at(inputs, results, count, base, end, teams, shared_words);
    if (kLanes > 1 || task.active) {
      run_scalar_multiply(task);
    }
  }
}

KERNEL field_multiply(GLOBAL const u32* inputs, GLOBAL u32* results, u32 count, u32 first, u32 end, u32 teams,
                      u32 chain AND_SHARED_WORDS) {
  ROLLED for (u32 base = first + first_team_of_block(); base < end; base += teams) {
    const Task task = task_at(inputs, results, count, base, end, teams, shared_words);
    if (kLanes > 1 || task.active) {
      run_field_multiply(task, chain);
    }
  }
}

#endif
