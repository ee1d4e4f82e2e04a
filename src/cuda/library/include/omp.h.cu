// OpenMP with one thread. Its pragmas change nothing.

struct omp_lock_t {};

int __omp_threads_wanted = 1;

// Work that is dealt out by thread number would be done for thread 0 alone.
int omp_get_thread_num() {
  if (__omp_threads_wanted > 1) __system<void>("unsupported", "omp_get_thread_num among several OpenMP threads");
  return 0;
}

int omp_get_num_threads() { return 1; }
int omp_get_max_threads() { return 1; }
int omp_get_num_procs() { return 1; }
int omp_in_parallel() { return 0; }
void omp_set_dynamic(int isDynamic) {}
double omp_get_wtime() { return 1e-9 * __system<long>("now"); }
double omp_get_wtick() { return 1e-9; }
void omp_init_lock(omp_lock_t* lock) {}
void omp_destroy_lock(omp_lock_t* lock) {}
void omp_set_lock(omp_lock_t* lock) {}
void omp_unset_lock(omp_lock_t* lock) {}

void omp_set_num_threads(int count) {
  __omp_threads_wanted = count;
  if (count > 1) __system<void>("note", "OpenMP has one thread here, however many are asked for.");
}
