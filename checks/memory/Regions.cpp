#include "checks/memory/Regions.h"

namespace cudalint::kernel {

Finding &reportOn(const HostCode &Host, Reporter &Out, const Operation &Made,
                  const Region &Memory, const llvm::Twine &Message) {
  Finding &Fault = Out.report(Host.siteOf(Made), Memory.Name, Message);
  bool IsAllocated =
      llvm::is_contained({Region::Device, Region::Managed, Region::Pinned,
                          Region::Malloc, Region::New},
                         Memory.What);
  if (Memory.Origin.isValid())
    Fault.Notes.push_back(
        Host.Code->P.note(Memory.Origin, IsAllocated ? "it is allocated here"
                                                     : "it is declared here"));
  return Fault;
}

std::string describe(const Region &Memory) {
  std::string Name = "'" + Memory.Name.str() + "'";
  switch (Memory.What) {
  case Region::Device:
    return "device memory";
  case Region::Managed:
    return "managed memory";
  case Region::Pinned:
    return "pinned host memory";
  case Region::Malloc:
  case Region::New:
    return "host memory from " + Name;
  case Region::Vector:
    return "the host's vector " + Name;
  case Region::Variable:
    return "the host's variable " + Name;
  case Region::Symbol:
    return "the device's variable " + Name;
  default:
    return "the buffer";
  }
}

} // namespace cudalint::kernel
