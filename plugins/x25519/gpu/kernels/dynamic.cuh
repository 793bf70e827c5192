// Dynamic parallelism, as in section 3.4 of the thesis: one thread on the device launches the ladder's
// parallel work, a grid of four-lane teams for each step. A kernel can no longer wait for its children, so
// the steps go on the tail stream, which starts each when all before it have finished. Shared memory ends
// with a grid, so the teams' workspaces are in `scratch`.

// The children have the parent's shape, so its limit must be one that they can keep.
#define BOUNDED_KERNEL KERNEL __launch_bounds__(256)

typedef struct {
  const u32* inputs;
  u32* results;
  u32* scratch;
  u32 count, first, end, teams;
} Batch;

template <typename Work>
INLINED void for_each_task(const Batch& batch, Work work) {
  ROLLED for (u32 base = batch.first + first_team_of_block(); base < batch.end; base += batch.teams) {
    work(task_at(batch.inputs, batch.results, batch.count, base, batch.end, batch.teams,
                 batch.scratch + (u64)base * kWorkspaceWords));
  }
}

BOUNDED_KERNEL start_ladders(Batch batch) {
  for_each_task(batch, [](Task task) { start_ladder(task); });
}

// Each swap also undoes the one before.
BOUNDED_KERNEL step_ladders(Batch batch, int bit) {
  for_each_task(batch, [bit](Task task) {
    four_lane_step(task, scalar_bit(task, bit) ^ (bit < 254 ? scalar_bit(task, bit + 1) : 0));
  });
}

BOUNDED_KERNEL finish_ladders(Batch batch) {
  for_each_task(batch, [](Task task) { finish_ladder(task); });
}

// 257 launches are well within the 2048 that the device runtime holds at once.
BOUNDED_KERNEL scalar_multiply(const u32* inputs, u32* results, u32* scratch, u32 count, u32 first, u32 end,
                               u32 teams) {
  if (BLOCK_INDEX != 0 || THREAD_IN_BLOCK != 0) {
    return;
  }
  const Batch batch = {inputs, results, scratch, count, first, end, teams};
  start_ladders<<<gridDim.x, blockDim.x, 0, cudaStreamFireAndForget>>>(batch);
  ROLLED for (int bit = 254; bit >= 0; --bit) {
    step_ladders<<<gridDim.x, blockDim.x, 0, cudaStreamTailLaunch>>>(batch, bit);
  }
  finish_ladders<<<gridDim.x, blockDim.x, 0, cudaStreamTailLaunch>>>(batch);
}
