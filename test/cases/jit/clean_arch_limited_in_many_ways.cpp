// Each function keeps a new device's capability away from NVRTC.
#include <cuda_runtime_api.h>
#include <nvrtc.h>
#include <algorithm>
#include <cassert>
#include <map>
#include <set>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

void explain(nvrtcProgram unit);
int chooseArch(int level);
bool isSupported(const std::string &name);
void requireDevice(int level);
const cudaDeviceProp *currentDevice();

static int capability() {
  int hi = 0, lo = 0;
  cudaDeviceGetAttribute(&hi, cudaDevAttrComputeCapabilityMajor, 0);
  cudaDeviceGetAttribute(&lo, cudaDevAttrComputeCapabilityMinor, 0);
  return hi * 10 + lo;
}

static bool compile(nvrtcProgram unit, int level) {
  const std::string flag = "-arch=compute_" + std::to_string(level);
  const char *flags[] = {flag.c_str()};
  if (nvrtcCompileProgram(unit, 1, flags) == NVRTC_SUCCESS)
    return true;
  explain(unit);
  return false;
}

void assigned(nvrtcProgram unit) {
  int level = capability();
  if (level > 90)
    level = 90;
  compile(unit, level);
}

void chosen(nvrtcProgram unit) {
  const int level = capability();
  compile(unit, level <= 89 ? level : 89);
}

void clamped(nvrtcProgram unit) { compile(unit, std::clamp(capability(), 75, 90)); }

void refused(nvrtcProgram unit) {
  const int level = capability();
  if (level / 10 >= 10)
    throw std::runtime_error("device too new");
  compile(unit, level);
}

void asserted(nvrtcProgram unit) {
  const int level = capability();
  assert(level <= 90);
  compile(unit, level);
}

void listed(nvrtcProgram unit) {
  switch (const int level = capability()) {
  case 80:
  case 86:
    compile(unit, level);
    break;
  default:
    compile(unit, 75);
  }
}

void byVersion(nvrtcProgram unit) {
  int hi, lo, level = capability();
  nvrtcVersion(&hi, &lo);
  if (hi == 11 && lo < 8 && level > 86)
    level = 86;
  compile(unit, level);
}

void byOldVersion(nvrtcProgram unit) {
  int hi, lo;
  nvrtcVersion(&hi, &lo);
  compile(unit, hi < 12 ? 75 : capability());
}

void bySearch(nvrtcProgram unit) {
  int count = 0, level = capability(), best = level;
  nvrtcGetNumSupportedArchs(&count);
  std::vector<int> known(count);
  nvrtcGetSupportedArchs(known.data());
  for (int each : known)
    if (each <= level)
      best = each;
  compile(unit, best);
}

void byPredicate(nvrtcProgram unit, const std::vector<int> &known) {
  const int level = capability();
  if (std::any_of(known.begin(), known.end(), [level](int each) { return each == level; }))
    compile(unit, level);
}

void bySet(nvrtcProgram unit) {
  static const std::set<int> known{75, 80, 86};
  const int level = capability();
  if (known.count(level))
    compile(unit, level);
}

void byPairs(nvrtcProgram unit) {
  const int level = capability();
  if (std::make_pair(level / 10, level % 10) <= std::make_pair(9, 0))
    compile(unit, level);
}

void bySetting(nvrtcProgram unit, int ceiling) {
  int level = capability();
  if (ceiling != 0 && level > ceiling)
    level = ceiling;
  compile(unit, level);
}

void byUnseenCode(nvrtcProgram unit) { compile(unit, chooseArch(capability())); }

void fromUnseenCode(nvrtcProgram unit) { compile(unit, currentDevice()->major * 10); }

void checkedByUnseenCode(nvrtcProgram unit) {
  const int level = capability();
  requireDevice(level);
  compile(unit, level);
}

void nameCheckedByUnseenCode(nvrtcProgram unit) {
  const int level = capability();
  if (isSupported("sm_" + std::to_string(level)))
    compile(unit, level);
}

void retriedByCaller(nvrtcProgram unit) {
  if (!compile(unit, capability()))
    compile(unit, 75);
}

void steppedDown(nvrtcProgram unit) {
  for (int level = capability(); !compile(unit, level);)
    --level;
}

void retriedWithoutLast(nvrtcProgram unit, std::vector<const char *> flags) {
  const std::string flag = "-arch=sm_" + std::to_string(capability());
  flags.push_back(flag.c_str());
  if (nvrtcCompileProgram(unit, flags.size(), flags.data()) == NVRTC_SUCCESS)
    return;
  flags.pop_back();
  if (nvrtcCompileProgram(unit, flags.size(), flags.data()))
    explain(unit);
}

void retriedByRecursion(nvrtcProgram unit, bool forDevice) {
  const std::string flag = "-arch=sm_" + std::to_string(capability());
  const char *flags[] = {flag.c_str()};
  if (nvrtcCompileProgram(unit, forDevice ? 1 : 0, flags) == NVRTC_SUCCESS)
    return;
  if (forDevice)
    return retriedByRecursion(unit, false);
  explain(unit);
}

class CappedLater {
  int level_ = capability();

public:
  CappedLater() {}
  void cap(int newest) { level_ = std::min(level_, newest); }
  void run(nvrtcProgram unit) { compile(unit, level_); }
};

class RefusedAtFirst {
  cudaDeviceProp info_;

public:
  RefusedAtFirst() {
    cudaGetDeviceProperties(&info_, 0);
    if (info_.major > 9)
      throw std::runtime_error("device too new");
  }
  void run(nvrtcProgram unit) { compile(unit, info_.major * 10); }
};

void byDifference(nvrtcProgram unit) {
  const int level = capability();
  if (level - 90 <= 0)
    compile(unit, level);
}

void byLeastPair(nvrtcProgram unit) {
  const std::pair<int, int> device{capability() / 10, 0}, newest{9, 0};
  compile(unit, std::min(device, newest).first * 10);
}

void byCollectedMatches(nvrtcProgram unit) {
  const int level = capability();
  bool known = false;
  for (int each : {75, 80, 90})
    known |= each == level;
  compile(unit, known ? level : 75);
}

void byTable(nvrtcProgram unit, const std::map<int, std::string> &names) {
  const int level = capability();
  if (names.count(level))
    compile(unit, level);
}
