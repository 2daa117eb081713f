#include "runtime-check/cuda/DriverApi.h"
#include "runtime-check/cuda/Nvrtc.h"

#include <cuda.h>
#include <nvrtc.h>
#include <type_traits>

namespace cu = cudalint::runtime::cu;

// Handles stand for pointers to opaque structs, and int for enumerations.
template <class Ours, class Real> constexpr bool passesAlike() {
  if constexpr (std::is_void_v<Ours>)
    return true;
  else if constexpr (std::is_pointer_v<Ours> && std::is_pointer_v<Real>)
    return passesAlike<std::remove_pointer_t<Ours>, std::remove_pointer_t<Real>>();
  else if constexpr (std::is_enum_v<Real>)
    return std::is_same_v<Ours, int> && sizeof(Real) == sizeof(int);
  else if constexpr (std::is_class_v<Real>)
    return sizeof(Ours) == sizeof(Real);
  else
    return std::is_same_v<Ours, Real>;
}

template <class... Ours, class Result, class... Real>
constexpr bool callsAlike(int (*)(Ours...), Result (*)(Real...)) {
  return passesAlike<int, Result>() && (passesAlike<Ours, Real>() && ...);
}

#define CONSTANT(Name, Original, Value) static_assert(cu::Name == Original);
#define FUNCTION(Name, Symbol, ...)                                            \
  static_assert(callsAlike((int (*)(__VA_ARGS__)) nullptr, Symbol));
CUDALINT_DRIVER_CONSTANTS(CONSTANT)
CUDALINT_DRIVER_FUNCTIONS(FUNCTION)
CUDALINT_DRIVER_MAPPING_FUNCTIONS(FUNCTION)
CUDALINT_NVRTC_FUNCTIONS(FUNCTION)
CUDALINT_NVRTC_ARCH_FUNCTIONS(FUNCTION)

static_assert(offsetof(cu::AllocationProperties, Where) == offsetof(CUmemAllocationProp, location));
static_assert(offsetof(cu::Location, Id) == offsetof(CUmemLocation, id));
static_assert(offsetof(cu::Access, Flags) == offsetof(CUmemAccessDesc, flags));
