#include "base/process.hpp"

#include <csignal>
#include <cstdlib>
#include <new>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace hiclens {

void prepare_process() {
  // A file size limit then fails the write, which is reported like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  // The scheduler owns the threads; OpenBLAS and OpenMP would each start one for every core.
  setenv("OMP_NUM_THREADS", "1", 1);
  setenv("OPENBLAS_NUM_THREADS", "1", 1);
#ifdef __GLIBC__
  // Blocks of a few megabytes come and go all the time. Mapping each afresh costs a page fault
  // for every 4 kB.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 128 << 20);
  mallopt(M_TOP_PAD, 16 << 20);
#endif
}

std::string describe_unexpected(const std::exception& error) {
  if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr) {
    return "There is not enough memory for this. Close other programs, or choose a coarser resolution.";
  }
  const std::string what = error.what();
  return "Something went wrong inside HiCLens: " + what.substr(0, what.find('\n'));
}

void release_free_memory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

}  // namespace hiclens
