#include "kernels/parallel.h"

#include <algorithm>
#include <atomic>
#include <cstdint>

// The calling thread never sleeps, which a browser's main thread may not do. It waits only for pieces that a worker
// has already claimed, so a worker that is asleep, slow or not yet started costs nothing.

namespace tw::kernels {
namespace {

/// Less work than this, about 10 microseconds' worth, is not worth sharing.
constexpr double kLeastPieceCost = 150'000;
constexpr int kPiecesPerThread = 8;
/// About half a millisecond, which bridges the serial gaps within a model's run.
constexpr int kSpinsBeforeSleep = 1'000'000;

struct alignas(64) Counter {
  std::atomic<std::int32_t> value = 0;
};

/// Set before any piece can be claimed, and read only by a thread that holds one.
struct Job {
  const FunctionRef<void(Index, Index, int)>* body = nullptr;
  Index count = 0;
  int pieces = 0;
  int threads = 0;

  int firstPieceOf(int thread) const { return pieces * thread / threads; }
  Index startOf(int piece) const { return static_cast<Index>(std::int64_t{count} * piece / pieces); }
};

struct Pool {
  /// Each thread starts with its own neighbouring pieces, whose data the last job probably left in its cache.
  Counter unclaimed[kMaxThreads];
  Counter unfinished;
  Counter generation;
  Counter sleepers;
  std::atomic<int> threads = 1;
  std::atomic<bool> hasFailed = false;
  bool isBusy = false;
  Job job;
};

constinit Pool pool;

void sleepWhileEqual(std::atomic<std::int32_t>& word, std::int32_t value) {
#ifdef __wasm__
  __builtin_wasm_memory_atomic_wait32(reinterpret_cast<std::int32_t*>(&word), value, -1);
#else
  word.wait(value);
#endif
}

void wakeAll(std::atomic<std::int32_t>& word) {
#ifdef __wasm__
  __builtin_wasm_memory_atomic_notify(reinterpret_cast<std::int32_t*>(&word), kMaxThreads);
#else
  word.notify_all();
#endif
}

void runPieces(int thread) {
  const int threads = pool.threads;
  for (int i = 0; i < threads; ++i) {
    const int owner = (thread + i) % threads;
    std::atomic<std::int32_t>& unclaimed = pool.unclaimed[owner].value;
    for (std::int32_t left = unclaimed; left > 0; left = unclaimed) {
      if (!unclaimed.compare_exchange_weak(left, left - 1)) continue;
      const Job& job = pool.job;
      const int piece = job.firstPieceOf(owner + 1) - left;
      (*job.body)(job.startOf(piece), job.startOf(piece + 1), thread);
      --pool.unfinished.value;
    }
  }
}

}  // namespace

int availableThreads() { return pool.isBusy ? 1 : pool.threads.load(); }

void parallelFor(Index count, double itemCost, FunctionRef<void(Index, Index, int)> body) {
  if (count <= 0) return;
  const int threads = availableThreads();
  const double worthwhilePieces = static_cast<double>(count) * std::min(itemCost / kLeastPieceCost, 1.0);
  if (threads == 1 || worthwhilePieces < 2) return body(0, count, 0);

  const auto pieces = static_cast<int>(std::min<double>(worthwhilePieces, threads * kPiecesPerThread));
  pool.job = {&body, count, pieces, threads};
  pool.isBusy = true;
  pool.unfinished.value = pieces;
  for (int thread = 0; thread < threads; ++thread) {
    pool.unclaimed[thread].value = pool.job.firstPieceOf(thread + 1) - pool.job.firstPieceOf(thread);
  }
  ++pool.generation.value;
  if (pool.sleepers.value > 0) wakeAll(pool.generation.value);

  runPieces(0);
  while (pool.unfinished.value > 0) {
    if (pool.hasFailed) __builtin_trap();
  }
  pool.isBusy = false;
}

void setThreadCount(int count) { pool.threads = std::clamp(count, 1, kMaxThreads); }

void runWorker(int thread) {
  for (;;) {
    const std::int32_t seen = pool.generation.value;
    if (thread < pool.threads) runPieces(thread);
    for (int spins = 0; pool.generation.value == seen; ++spins) {
      if (spins < kSpinsBeforeSleep) continue;
      ++pool.sleepers.value;
      sleepWhileEqual(pool.generation.value, seen);
      --pool.sleepers.value;
    }
  }
}

void reportWorkerFailure() { pool.hasFailed = true; }

}  // namespace tw::kernels
