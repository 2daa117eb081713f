#include "checks/Comparison.h"
#include "checks/device/DeviceChecks.h"

#include "llvm/ADT/STLExtras.h"

#include "llvm/ADT/DenseMap.h"

namespace cudalint {
namespace {

constexpr const char *LaunchFails = "the launch fails on";

using KernelIndex = std::multimap<KernelId, const KernelFacts *>;

KernelIndex indexOf(const PassFacts &Facts) {
  KernelIndex Index;
  for (const KernelFacts &Kernel : Facts.Kernels)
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
class ArchAbiCheck {
public:
  ArchAbiCheck(Comparison &File, const PassFacts &Host, const PassFacts &Device)
      : File(File), Host(Host), Device(Device), HostKernels(indexOf(Host)),
        DeviceKernels(indexOf(Device)) {
    // One macro may hold several launches, which pair up in order.
    auto Theirs = launchesByPlace(Device);
    for (const auto &[Place, Own] : launchesByPlace(Host))
      if (Theirs[Place].size() == Own.size())
        for (auto [Launch, Twin] : llvm::zip(Own, Theirs[Place]))
          Twins[Launch] = Twin;
  }

  void run() {
    for (const LaunchFacts &Launch : Host.Launches) {
      checkSizes(Launch);
      // A kernel may have gone with the code that the parser lost.
      if (!Device.Refused &&
          std::ranges::includes(Host.LostLines, Device.LostLines))
        checkKernel(Launch);
    }
    for (const auto &[Name, Shape] : Host.Layouts)
      if (auto Other = Device.Layouts.find(Name);
          Shape.Crossing && Other != Device.Layouts.end())
        checkLayout(Name, Shape, Other->second);
  }

private:
  using Place = std::tuple<Location, std::vector<Location>, std::string>;

  static std::map<Place, std::vector<const LaunchFacts *>>
  launchesByPlace(const PassFacts &Facts) {
    std::map<Place, std::vector<const LaunchFacts *>> Groups;
    for (const LaunchFacts &Launch : Facts.Launches)
      Groups[{Launch.Draft.Where, Launch.Draft.MacroLines, Launch.Host}]
          .push_back(&Launch);
    return Groups;
  }

  void checkSizes(const LaunchFacts &Launch) {
    const LaunchFacts *Twin = Twins.lookup(&Launch);
    for (const auto &[Name, Value] : Launch.Sizes)
      if (Twin && Twin->Sizes.contains(Name) && Twin->Sizes.at(Name) != Value)
        File.report(Launch.Draft,
                    "this launch is sized by " + Name +
                        ", which depends on __CUDA_ARCH__ and is " + Value +
                        " for the host",
                    "device code sees another value on", Device.Archs);
  }

  void checkKernel(const LaunchFacts &Launch) {
    const KernelFacts *Kernel =
        find(HostKernels, Launch.Kernel, Launch.Signature);
    if (!Kernel || find(DeviceKernels, Launch.Kernel, Launch.Signature))
      return;
    const LaunchFacts *Twin = Twins.lookup(&Launch);
    std::string Name = "'" + Launch.Kernel.Name + "'";
    Finding AtKernel{
        .Where = Kernel->Where,
        .Notes = {{Launch.Draft.Where, "the host launches it here"}}};
    for (const auto &[Id, Other] :
         llvm::make_range(DeviceKernels.equal_range(Launch.Kernel)))
      if (!find(HostKernels, Id, Other->Signature)) {
        if (!Twin && Launch.ChecksGpuFirst)
          return;
        AtKernel.Notes.push_back(
            {Other->Where, "for the device it takes " + Other->Signature});
        File.report(AtKernel,
                    "the parameters of " + Name +
                        " depend on __CUDA_ARCH__, and are " +
                        Launch.Signature + " for the host",
                    "host and device disagree on", Device.Archs);
        return;
      }
    // Code that leaves a kernel out on purpose also keeps those GPUs away.
    if (!Twin && Launch.ChecksGpuFirst)
      return;
    if (!Device.KernelTemplates.contains(Launch.Kernel.Name))
      File.report(AtKernel,
                  "the host launches " + Name +
                      ", which some device passes leave out",
                  LaunchFails, Device.Archs);
    // One guard may hide a whole table of launches, which is one fault.
    else if (Twin || Hidden.insert(Launch.Kernel.Name).second)
      File.report(Launch.Draft,
                  "the host launches '" + Launch.Kernel.Name +
                      Launch.Kernel.Arguments +
                      "', which some device passes do not instantiate",
                  LaunchFails, Device.Archs);
  }

  /// Only the first difference: the later members move with it.
  void checkLayout(const std::string &Name, const Layout &OnHost,
                   const Layout &OnDevice) {
    auto Report = [&](const Location &Where, const std::string &What) {
      File.report({.Where = Where, .Notes = {*OnHost.Crossing}},
                  What + " of '" + Name +
                      "' depends on __CUDA_ARCH__, and the type passes between "
                      "host and device",
                  "the two disagree on its layout for", Device.Archs);
    };
    for (const auto &[Own, Theirs] :
         llvm::zip_longest(OnHost.Members, OnDevice.Members)) {
      if (Own && !find(OnDevice, Own->Name))
        return Report(Own->Where, "the member '" + Own->Name + "'");
      if (Theirs && !find(OnHost, Theirs->Name))
        return Report(Theirs->Where, "the member '" + Theirs->Name + "'");
      if (!Own || !Theirs)
        break;
      // A member's own type has its own finding.
      if (Own->Type == Theirs->Type && hasOtherLayout(Own->Type))
        return;
      if (Own->Name != Theirs->Name || Own->Offset != Theirs->Offset)
        return Report(Own->Where,
                      "the place of the member '" + Own->Name + "'");
      if (Own->Size != Theirs->Size ||
          isFloating(Own->Type) != isFloating(Theirs->Type))
        return Report(Own->Where, "the type of the member '" + Own->Name + "'");
    }
    if (OnHost.Size != OnDevice.Size || OnHost.Alignment != OnDevice.Alignment)
      Report(OnHost.Where, OnHost.Alignment == OnDevice.Alignment
                               ? "the size"
                               : "the alignment");
  }

  bool hasOtherLayout(const std::string &Type) const {
    std::string Element = Type.substr(0, Type.find('['));
    auto Own = Host.Layouts.find(Element),
         Theirs = Device.Layouts.find(Element);
    return Own != Host.Layouts.end() && Theirs != Device.Layouts.end() &&
           (Own->second.Size != Theirs->second.Size ||
            Own->second.Alignment != Theirs->second.Alignment);
  }

  Comparison &File;
  const PassFacts &Host, &Device;
  KernelIndex HostKernels, DeviceKernels;
  llvm::DenseMap<const LaunchFacts *, const LaunchFacts *> Twins;
  /// The templates with a launch that the device pass does not see.
  std::set<std::string> Hidden;
};

} // namespace

void checkArchAbi(Comparison &File) {
  if (const PassFacts *Host = File.host())
    for (const PassFacts &Device : File.Passes)
      if (!Device.ForHost)
        ArchAbiCheck(File, *Host, Device).run();
}

} // namespace cudalint
