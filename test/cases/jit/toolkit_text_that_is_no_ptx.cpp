// Messages and search patterns that begin like PTX.
#include <cstring>
#include <string>

const char *const kMessages[] = {".version 99.0 is too new", ".version 99.0, which is too new",
                                 ".version 99.0\nis too new", ".version 99.0/99.1",
                                 ".version 99.0 ... failed", ".version 99.0 ",
                                 ".target sm_999, which is unknown"};

void lower(std::string &ptx) {
  const std::string newer = ".version 99.0\n";
  if (size_t at = ptx.find(newer); at != ptx.npos)
    ptx.replace(at, newer.size(), ".version 98.0\n"); // expect: cuda-toolkit-mismatch -
    // CHECK-MESSAGES: [[@LINE-1]]:36: error: '.version 98.0' needs a CUDA release after 13.5, but the toolkit is CUDA 13.0 [cuda-toolkit-mismatch]
}

void replaceAll(std::string &text, const std::string &from, const std::string &to);

void lowerByTable(std::string &ptx) {
  static const struct {
    const char *from, *to;
  } kChanges[] = {{".version 99.0\n", ".version 7.0\n"}};
  for (const auto &[from, to] : kChanges)
    replaceAll(ptx, from, to);
}

bool isNewest(const std::string &line) { return line == ".version 99.0\n"; }

const char kSearched[] = ".version 99.0\n" // expect: cuda-toolkit-mismatch -
// CHECK-MESSAGES: [[@LINE-1]]:27: error: '.version 99.0' needs a CUDA release after 13.5, but the toolkit is CUDA 13.0 [cuda-toolkit-mismatch]
                         ".target sm_80\n.entry idle() { ret; }\n";
bool hasIdle() { return std::strstr(kSearched, "idle"); }

const char kWithOption[] = ".version 7.0\n.target sm_90, debug\n"; // expect: cuda-toolkit-mismatch -
// CHECK-MESSAGES: [[@LINE-1]]:43: error: '.target sm_90' needs '.version 7.8' (CUDA 11.8) or newer, but the module declares 7.0 [cuda-toolkit-mismatch]
