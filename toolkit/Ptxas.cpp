#include "toolkit/Ptxas.h"

#include "support/Process.h"
#include "support/Text.h"

#include <algorithm>
#include <sys/mman.h>
#include <unistd.h>

namespace cudalint {
namespace {

/// The lines of a module before its first probe.
constexpr size_t HeaderLines = 1;

struct Unusable : std::exception {};

bool namesTarget(const std::string &Complaint) {
  return contains(Complaint, "target") || contains(Complaint, "sm_");
}

class Assembler {
public:
  Assembler(const Toolkit &Kit, const std::vector<PtxProbe> &Probes)
      : Kit(Kit), Probes(Probes), Complaints(Probes.size()),
        Unreadable(Probes.size()) {
    std::optional<Version> Newest =
        newestPtxIn(assemble(PtxFromTheFuture, *Kit.archs().rbegin()));
    if (!Newest)
      throw Unusable();
    Isa = Newest->str();
  }

  std::vector<PtxVerdict> judge() {
    ArchSet Targets = Kit.archs();
    for (Arch Target : Targets)
      for (bool Resources : {false, true})
        while (!ask(Target, Resources)) {
        }
    std::vector<PtxVerdict> Verdicts(Probes.size());
    for (size_t I = 0; I < Probes.size(); ++I) {
      bool SomeAccept = Complaints[I].size() < Targets.size();
      for (const auto &[Target, Said] : Complaints[I])
        if (auto Cause = std::ranges::find_if(Said, namesTarget);
            Cause != Said.end())
          Verdicts[I][Target] = *Cause;
        else if (SomeAccept || Probes[I].TestsResources)
          Verdicts[I][Target] = Said.front();
      if (Unreadable[I])
        Verdicts[I].clear();
    }
    return Verdicts;
  }

private:
  /// ptxas's complaints. The module is in memory, so no file is left behind.
  std::string assemble(const std::string &Module, Arch Target) const {
    int File = memfd_create("probe.ptx", 0);
    bool Written = File >= 0 && write(File, Module.data(), Module.size()) ==
                                    static_cast<ssize_t>(Module.size());
    ProcessResult Result;
    if (Written)
      Result = run({{Kit.Ptxas, "-O0", "-arch=" + Target.name(), "-o",
                     "/dev/null", "/dev/fd/" + std::to_string(File)}});
    close(File);
    if (!hasAnswered(Result))
      throw Unusable();
    return Result.Errors;
  }

  /// Whether to ask: an `a` or `f` target has all that the plain one has.
  bool isOpen(size_t Probe, Arch Target) const {
    return !Unreadable[Probe] &&
           (Target.isPlain() || Complaints[Probe].contains({Target.Number}));
  }

  /// False if a probe stopped the parser, so that the others must be asked
  /// again.
  bool ask(Arch Target, bool Resources) {
    std::string Module =
        ".version " + Isa + " .target " + Target.name() + " .address_size 64\n";
    bool Any = false;
    for (size_t I = 0; I < Probes.size(); ++I) {
      if (Probes[I].TestsResources == Resources && isOpen(I, Target)) {
        Module += ".entry probe" + std::to_string(I) + "() " +
                  Probes[I].Directives + " { " + Probes[I].Body + " ret; }";
        Complaints[I].erase(Target);
        Any = true;
      }
      Module += '\n';
    }
    if (!Any)
      return true;
    // A last fault saves ptxas the generation of code.
    if (!Resources)
      Module += ".entry last() { bra nowhere; }\n";
    return std::ranges::all_of(
        split(assemble(Module, Target), "\n"),
        [&](const std::string &Line) { return record(Line, Target); });
  }

  bool record(const std::string &Line, Arch Target) {
    std::optional<int> Number = parseNumber(numberAfter(Line, ", line"));
    std::string Entry = numberAfter(Line, "probe");
    size_t Probe =
        Number ? *Number - HeaderLines - 1
               : parseNumber(Entry.substr(0, Entry.find('.'))).value_or(-1);
    bool Fatal = Number && contains(Line, "; fatal");
    if (Fatal && (Probe >= Probes.size() || Unreadable[Probe]))
      throw Unusable();
    if (Fatal)
      Unreadable[Probe] = true;
    else if (Probe < Probes.size() &&
             (contains(Line, " error ") || contains(Line, "out of range")))
      Complaints[Probe][Target].push_back(Line.substr(Line.find(": ") + 2));
    return !Fatal;
  }

  const Toolkit &Kit;
  const std::vector<PtxProbe> &Probes;
  std::string Isa;
  std::vector<std::map<Arch, std::vector<std::string>>> Complaints;
  std::vector<bool> Unreadable;
};

} // namespace

std::optional<Version> newestPtxIn(std::string_view Complaint) {
  return Version::parse(numberAfter(Complaint, "current version is '"));
}

bool hasAnswered(const ProcessResult &Ran) {
  // It reads no further than a fatal error, so nothing is lost.
  return Ran.ExitCode >= 0 || (Ran.Signal && contains(Ran.Errors, "; fatal"));
}

std::optional<std::vector<PtxVerdict>>
askPtxas(const Toolkit &Kit, const std::vector<PtxProbe> &Probes) try {
  if (Kit.Ptxas.empty() || Kit.archs().empty())
    return std::nullopt;
  return Assembler(Kit, Probes).judge();
} catch (const Unusable &) {
  return std::nullopt;
}

} // namespace cudalint
