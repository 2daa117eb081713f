// archs: 90
// nvcc accepts everything here but the last kernel.
__global__ void k(int *p) {
  __shared__ int cell;
  auto read = [] { return cell; };
  __nv_atomic_store_n(p, read(), __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
  p[1] = __nv_atomic_fetch_add(p, 1, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
  __stcs(p, __ldcs(p + 2));
}

__global__ void last() { throw 1; } // expect: cuda-device-host-only 90
