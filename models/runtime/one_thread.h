#pragma once

#include <ATen/Parallel.h>
#include <mkl_service.h>
#include <omp.h>

namespace sonde::models {

// Keeps LibTorch on the calling thread, for work that is already spread over the cores.
class OneThread {
public:
    OneThread() { omp_set_num_threads(1); }
    OneThread(const OneThread&) = delete;
    OneThread& operator=(const OneThread&) = delete;
    ~OneThread() {
        omp_set_num_threads(threads_);
        MKL_Set_Num_Threads_Local(mkl_threads_);
    }

private:
    int threads_ = at::get_num_threads();
    int mkl_threads_ = MKL_Set_Num_Threads_Local(1);
};

}  // namespace sonde::models
