// Prints the launches on which the verifier and the toolkit's calculator differ.
#include "runtime-check/judge/Registers.h"

#include <cstdio>
#include <cuda_occupancy.h>

using namespace cudalint::runtime;

int main() {
  int Refused = 0, Different = 0;
  for (int Number : {75, 80, 86, 89, 90, 100, 120})
    for (int Registers = 1; Registers <= 255; ++Registers)
      for (int Threads = 1; Threads <= 1024; ++Threads) {
        cudaOccDeviceProp Device;
        Device.computeMajor = Number / 10;
        Device.computeMinor = Number % 10;
        Device.maxThreadsPerBlock = Device.maxThreadsPerMultiprocessor = 1024;
        Device.regsPerBlock = Device.regsPerMultiprocessor = 65536;
        Device.warpSize = 32;
        Device.sharedMemPerBlock = Device.sharedMemPerBlockOptin = 48 << 10;
        Device.sharedMemPerMultiprocessor = 64 << 10;
        Device.numSms = 1;
        cudaOccFuncAttributes Kernel;
        Kernel.maxThreadsPerBlock = 1024;
        Kernel.numRegs = Registers;
        cudaOccDeviceState State;
        cudaOccResult Result;
        if (cudaOccMaxActiveBlocksPerMultiprocessor(&Result, &Device, &Kernel, &State, Threads, 0))
          return 2;
        bool Fits = registersNeeded(Registers, Threads) <= registersOfBlock({Number});
        Refused += !Fits;
        if (Fits != (Result.blockLimitRegs > 0) && ++Different < 10)
          std::printf("sm_%d: %d threads of %d registers\n", Number, Threads, Registers);
      }
  return Different || !Refused;
}
