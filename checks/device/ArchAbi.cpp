#include "analysis/Comparison.h"
#include "analysis/Pass.h"
#include "analysis/device/Layouts.h"
#include "analysis/host/Launches.h"
#include "analysis/host/LibraryLaunches.h"
#include "checks/Check.h"

namespace cudalint {
namespace {

const Effect LaunchFails{"the launch fails on"};

using KernelIndex = std::multimap<KernelId, const KernelFacts *>;

KernelIndex indexOf(const PassSummary &Summary) {
  KernelIndex Index;
  for (const KernelFacts &Kernel : Summary.facts<Kernels>())
    Index.emplace(Kernel.Id, &Kernel);
  return Index;
}

const KernelFacts *find(const KernelIndex &Index, const KernelId &Id,
                        const std::string &Signature) {
  for (const auto &Entry : llvm::make_range(Index.equal_range(Id)))
    if (Entry.second->Signature == Signature)
      return Entry.second;
  return nullptr;
}

const MemberLayout *find(const Layout &Shape, const std::string &Name) {
  auto Found = std::ranges::find(Shape.Members, Name, &MemberLayout::Name);
  return Found == Shape.Members.end() ? nullptr : &*Found;
}

/// Other types of one size may be each other's storage: __half and uint16_t.
bool isFloating(llvm::StringRef Type) {
  return llvm::is_contained({"float", "double"}, Type.split('[').first);
}

/// Compares the host's pass with one device pass.
class Checker {
public:
  Checker(const PassSummary &Host, const PassSummary &Device, Reporter &Out)
      : Host(Host), Device(Device), Out(Out), HostKernels(indexOf(Host)),
        DeviceKernels(indexOf(Device)) {
    // One macro may hold several launches, which pair up in order.
    auto Theirs = launchesByPlace(Device);
    for (const auto &[Place, Own] : launchesByPlace(Host))
      if (Theirs[Place].size() == Own.size())
        for (auto [Launch, Twin] : llvm::zip(Own, Theirs[Place]))
          Twins[Launch] = Twin;
  }

  void run() {
    for (const LaunchFacts &Launch : Host.facts<Launches>()) {
      checkSizes(Launch);
      // A kernel may have gone with the code that the parser lost.
      if (std::ranges::includes(Host.LostLines, Device.LostLines))
        checkKernel(Launch);
    }
    if (std::ranges::includes(Host.LostLines, Device.LostLines))
      for (const LibraryLaunch &Launch : Host.facts<LibraryLaunches>())
        checkLibraryKernels(Launch);
    for (const auto &[Name, Shape] : HostLayouts)
      if (auto Other = DeviceLayouts.find(Name);
          Shape.Crossing && Other != DeviceLayouts.end())
        checkLayout(Name, Shape, Other->second);
  }

private:
  using Place = std::tuple<Location, std::vector<Location>, std::string>;

  static std::map<Place, std::vector<const LaunchFacts *>>
  launchesByPlace(const PassSummary &Summary) {
    std::map<Place, std::vector<const LaunchFacts *>> Groups;
    for (const LaunchFacts &Launch : Summary.facts<Launches>())
      Groups[{Launch.At.Where, Launch.At.MacroLines, Launch.Host}].push_back(
          &Launch);
    return Groups;
  }

  void checkSizes(const LaunchFacts &Launch) {
    const LaunchFacts *Twin = Twins.lookup(&Launch);
    for (const auto &[Name, Value] : Launch.Sizes)
      if (Twin && Twin->Sizes.contains(Name) && Twin->Sizes.at(Name) != Value)
        Out.report(Launch.At, llvm::StringRef(Name).trim('\''),
                   "this launch is sized by " + Name +
                       ", which depends on __CUDA_ARCH__ and is " + Value +
                       " for the host")
            .on(Device.Archs, {"device code sees another value on"});
  }

  void checkKernel(const LaunchFacts &Launch) {
    const KernelFacts *Kernel =
        find(HostKernels, Launch.Kernel, Launch.Signature);
    if (!Kernel || find(DeviceKernels, Launch.Kernel, Launch.Signature))
      return;
    const LaunchFacts *Twin = Twins.lookup(&Launch);
    // Code that leaves a kernel out on purpose also keeps those GPUs away.
    if (!Twin && Launch.Untested.empty())
      return;
    std::string Name = "'" + Launch.Kernel.Name + "'";
    Site AtKernel = Kernel->At;
    AtKernel.Notes = {{Launch.At.Where, "the host launches it here"}};
    for (const auto &[Id, Other] :
         llvm::make_range(DeviceKernels.equal_range(Launch.Kernel)))
      if (!find(HostKernels, Id, Other->Signature)) {
        AtKernel.Notes.push_back(
            {Other->At.Where, "for the device it takes " + Other->Signature});
        Out.report(AtKernel, Launch.Kernel.Name,
                   "the parameters of " + Name +
                       " depend on __CUDA_ARCH__, and are " + Launch.Signature +
                       " for the host")
            .on(Device.Archs, {"host and device disagree on"});
        return;
      }
    if (!Device.facts<Kernels>().Templates.contains(Launch.Kernel.Name))
      Out.report(AtKernel, Launch.Kernel.Name,
                 "the host launches " + Name +
                     ", which some device passes leave out")
          .on(Device.Archs, LaunchFails)
          .UnlessCallersTest = Launch.Untested.leftToOthers();
    // One guard may hide a whole table of launches, which is one fault.
    else if (Twin || Hidden.insert(Launch.Kernel.Name).second)
      Out.report(Launch.At, Launch.Kernel.Name,
                 "the host launches '" + Launch.Kernel.Name +
                     Launch.Kernel.Arguments +
                     "', which some device passes do not instantiate")
          .on(Device.Archs, LaunchFails);
  }

  /// Where the device's pass has the call too, the library sees to it.
  void checkLibraryKernels(const LibraryLaunch &Launch) {
    const auto &Theirs = Device.facts<LibraryLaunches>();
    if (!std::ranges::includes(Theirs.Instantiated, Launch.Kernels) &&
        llvm::none_of(Theirs, [&](const LibraryLaunch &Twin) {
          return Twin.At.Where == Launch.At.Where;
        }))
      Out.report(Launch.At, Launch.Callee,
                 Launch.Callee + " launches a library's kernels, which some "
                                 "device passes do not instantiate")
          .on(Device.Archs, LaunchFails);
  }

  /// Only the first difference: the later members move with it.
  void checkLayout(const std::string &Name, const Layout &OnHost,
                   const Layout &OnDevice) {
    auto Report = [&](Site At, const std::string &What) {
      At.Notes = {*OnHost.Crossing};
      // Without template arguments, as instantiations share their fault.
      Out.report(std::move(At), Name.substr(0, Name.find('<')),
                 What + " of '" + Name +
                     "' depends on __CUDA_ARCH__, and the type passes between "
                     "host and device")
          .on(Device.Archs, {"the two disagree on its layout for"});
    };
    for (const auto &[Own, Theirs] :
         llvm::zip_longest(OnHost.Members, OnDevice.Members)) {
      if (Own && !find(OnDevice, Own->Name))
        return Report(Own->At, "the member '" + Own->Name + "'");
      if (Theirs && !find(OnHost, Theirs->Name))
        return Report(Theirs->At, "the member '" + Theirs->Name + "'");
      if (!Own || !Theirs)
        break;
      // A member's own type has its own finding.
      if (Own->Type == Theirs->Type && hasOtherLayout(Own->Type))
        return;
      if (Own->Name != Theirs->Name || Own->Offset != Theirs->Offset)
        return Report(Own->At, "the place of the member '" + Own->Name + "'");
      if (Own->Size != Theirs->Size ||
          isFloating(Own->Type) != isFloating(Theirs->Type))
        return Report(Own->At, "the type of the member '" + Own->Name + "'");
    }
    if (OnHost.Size != OnDevice.Size || OnHost.Alignment != OnDevice.Alignment)
      Report(OnHost.At, OnHost.Alignment == OnDevice.Alignment
                            ? "the size"
                            : "the alignment");
  }

  bool hasOtherLayout(const std::string &Type) const {
    std::string Element = Type.substr(0, Type.find('['));
    auto Own = HostLayouts.find(Element), Theirs = DeviceLayouts.find(Element);
    return Own != HostLayouts.end() && Theirs != DeviceLayouts.end() &&
           (Own->second.Size != Theirs->second.Size ||
            Own->second.Alignment != Theirs->second.Alignment);
  }

  const PassSummary &Host, &Device;
  Reporter &Out;
  const Layouts &HostLayouts = Host.facts<Layouts>(),
                &DeviceLayouts = Device.facts<Layouts>();
  KernelIndex HostKernels, DeviceKernels;
  llvm::DenseMap<const LaunchFacts *, const LaunchFacts *> Twins;
  /// The templates with a launch that the device pass does not see.
  std::set<std::string> Hidden;
};

} // namespace

static void compare(const Comparison &File, Reporter &Out) {
  if (const PassSummary *Host = File.host())
    for (const PassSummary &Device : File.Passes)
      if (!Device.ForHost)
        Checker(*Host, Device, Out).run();
}

extern const Check ArchAbiCheck{
    .Name = "cuda-device-arch-abi",
    .KeepFacts = keepFacts<Kernels, Launches, LibraryLaunches, Layouts>,
    .Compare = compare,
    .NeedsSeveralPasses = true};

} // namespace cudalint
