#include "analysis/device/BuildErrors.h"

#include "analysis/NameGuesses.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace cudalint {

bool NvccVerdict::names(const LineId &Line) const {
  std::string File = Regex::escape(sys::path::filename(Line.first)),
              Number = std::to_string(Line.second);
  return Regex(File + "(\\(" + Number + "\\)|:" + Number + ":)|at line " +
                   Number + "( *$| of .*" + File + ")",
               Regex::Newline)
      .match(Errors);
}

namespace {

class Finder {
public:
  Finder(std::vector<PassSummary> &Passes, const BuildErrorSearch &Search)
      : Passes(Passes), Search(Search) {}

  void run() {
    // The host's pass comes last, as it adds only what no other has said.
    for (bool IsHosts : {false, true})
      for (PassSummary &Summary : Passes)
        if (Summary.Archs.empty() == IsHosts && !Summary.RefusedBy &&
            !Summary.Lost.empty())
          IsHosts ? examineHost(Summary) : examine(Summary);
  }

private:
  auto devicePasses() const {
    return make_filter_range(Passes, [](const PassSummary &Summary) {
      return !Summary.Archs.empty() && !Summary.RefusedBy;
    });
  }

  void examineHost(PassSummary &Host) {
    // A file of kernels alone is as likely built with -ptx, or by NVRTC.
    bool MayBeDeviceAlone = !Search.HasKnownFlags && !Host.HasHostCode;
    if (!MayBeDeviceAlone)
      examine(Host);
    auto IsExplained = [&](const LostCode &Error) {
      return any_of(devicePasses(), [&](const PassSummary &Device) {
        return Device.losesLine(Error) &&
               !std::ranges::count(Device.Lost, Error.line(), &LostCode::line);
      });
    };
    std::erase_if(Host.Lost, [&](const LostCode &Error) {
      return MayBeDeviceAlone || IsExplained(Error);
    });
    std::erase_if(Host.BuildErrors, [&](const BuildError &Own) {
      return IsExplained(Own.Error);
    });
  }

  void examine(PassSummary &Summary) {
    if (Summary.HeaderWasMissing)
      return;
    std::vector<BuildError> Suspects;
    std::set<LineId> Lines;
    bool HasOthers = false;
    for (const LostCode &Error : Summary.Lost) {
      bool IsSwitchedOff = isSwitchedOff(Error, Summary);
      if (!IsSwitchedOff && (mayRestOnGuess(Error) || !differs(Error, Summary)))
        HasOthers |= !Error.InUnusedTemplate;
      else if (Lines.insert(Error.line()).second)
        Suspects.push_back({Error, IsSwitchedOff ? Search.Switches
                                                 : std::vector<std::string>()});
    }
    if (Suspects.empty())
      return;
    auto [Verdict, IsNew] =
        Verdicts.try_emplace({Lines, Summary.Archs.empty()});
    if (IsNew)
      Verdict->second = Search.AskNvcc(Summary.Target);
    Summary.BuildErrors = confirmed(Suspects, Verdict->second, HasOthers);
    if (Summary.BuildErrors.empty())
      return;
    Summary.IsBroken = true;
    std::erase_if(Summary.Lost, [&](const LostCode &Error) {
      return Lines.contains(Error.line());
    });
  }

  /// Unless nvcc names the line, an error must stand by itself. One in a
  /// library, or beside others that every pass has, may be Clang's own.
  static std::vector<BuildError> confirmed(std::vector<BuildError> Suspects,
                                           const NvccVerdict &Verdict,
                                           bool HasOthers) {
    auto IsNamed = [&](const BuildError &One) {
      return Verdict.names(One.Error.line());
    };
    bool NamesAny = any_of(Suspects, IsNamed);
    std::erase_if(Suspects, [&](const BuildError &One) {
      return NamesAny ? !IsNamed(One)
                      : Verdict.Builds || HasOthers || One.Error.InLibrary ||
                            One.Error.InUnusedTemplate;
    });
    return Suspects;
  }

  /// An includer or a flag that we do not know may supply what it misses.
  bool mayRestOnGuess(const LostCode &Error) const {
    if (Error.What == ErrorKind::Directive)
      return true;
    return Error.What == ErrorKind::Undeclared &&
           (Search.IsHeader ||
            (!Search.HasKnownFlags && guess::mayBeBuildMacro(Error.Name)));
  }

  bool differs(const LostCode &Error, const PassSummary &Own) {
    auto IsFine = [&](const PassSummary &Other) {
      return !Other.RefusedBy && !Other.HeaderWasMissing &&
             !Other.losesLine(Error);
    };
    if (any_of(Passes, IsFine))
      return true;
    if (!Others)
      Others = Search.ParseOthers(Own.OtherCode);
    return any_of(*Others, IsFine);
  }

  bool isSwitchedOff(const LostCode &Error, const PassSummary &Own) {
    if (Search.Switches.empty() || !all_of(devicePasses(), [&](auto &Device) {
          return Device.losesLine(Error);
        }))
      return false;
    auto [Entry, IsNew] = Unswitched.try_emplace(&Own);
    if (IsNew)
      Entry->second = Search.ParseUnswitched(Own);
    return Entry->second && !Entry->second->losesLine(Error);
  }

  std::vector<PassSummary> &Passes;
  const BuildErrorSearch &Search;
  std::optional<std::vector<PassSummary>> Others;
  std::map<const PassSummary *, std::optional<PassSummary>> Unswitched;
  /// By the suspects' lines, and whether they are the host's.
  std::map<std::pair<std::set<LineId>, bool>, NvccVerdict> Verdicts;
};

} // namespace

void findBuildErrors(std::vector<PassSummary> &Passes,
                     const BuildErrorSearch &Search) {
  Finder(Passes, Search).run();
}

} // namespace cudalint
