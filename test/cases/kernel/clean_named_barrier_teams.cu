// Two teams of two warps each work in their own half and meet at their own named barrier.
// archs: 90
__device__ __forceinline__ void teamSync(int team) {
  asm volatile("bar.sync %0, %1;" ::"r"(team + 1), "n"(64) : "memory");
}

__global__ void rotateTeams(int* data, int firstRounds, int secondRounds) {
  __shared__ int half[2][64];
  const int team = threadIdx.x / 64, member = threadIdx.x % 64;
  int v = data[threadIdx.x];
  const int rounds = team == 0 ? firstRounds : secondRounds;
  for (int r = 0; r < rounds; ++r) {
    half[team][member] = v;
    teamSync(team);
    v = half[team][(member + 1) & 63];
    teamSync(team);
  }
  data[threadIdx.x] = v;
}

void rotateBoth(int* data, int firstRounds, int secondRounds) {
  rotateTeams<<<1, 128>>>(data, firstRounds, secondRounds);
}
