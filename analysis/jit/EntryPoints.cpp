#include "analysis/jit/EntryPoints.h"

#include "analysis/jit/Options.h"

#include "clang/AST/Expr.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace cudalint::jit {

using enum Library;
using enum Role;

// clang-format off
static constexpr EntryPoint EntryPoints[] = {
    //                                             arity handle image type count keys values
    {"nvrtcCreateProgram",      Nvrtc,     Create,      6,  0},
    {"nvrtcCompileProgram",     Nvrtc,     Compile,     3,  0, -1, -1,  1,  2},
    {"nvrtcGetProgramLog",      Nvrtc,     GetErrorLog, 2,  0},
    {"nvrtcGetPTX",             Nvrtc,     GetPtx,      2,  0,  1},
    {"nvrtcGetCUBIN",           Nvrtc,     GetCubin,    2,  0,  1},
    {"nvrtcDestroyProgram",     Nvrtc,     Destroy,     1,  0},
    {"nvJitLinkCreate",         NvJitLink, Create,      3,  0, -1, -1,  1,  2},
    {"nvJitLinkAddData",        NvJitLink, Add,         5,  0,  2,  1},
    {"nvJitLinkAddFile",        NvJitLink, Add,         3,  0,  2,  1},
    {"nvJitLinkComplete",       NvJitLink, Complete,    1,  0},
    {"nvJitLinkGetErrorLog",    NvJitLink, GetErrorLog, 2,  0},
    {"nvJitLinkGetLinkedPtx",   NvJitLink, GetPtx,      2,  0,  1},
    {"nvJitLinkGetLinkedCubin", NvJitLink, GetCubin,    2,  0,  1},
    {"nvJitLinkDestroy",        NvJitLink, Destroy,     1,  0},
    {"cudaLibraryLoadData",     Driver,    LazyLoad,    8,  0,  1, -1,  4,  2,  3},
    {"cudaLibraryLoadFromFile", Driver,    LazyLoad,    8,  0,  1, -1,  4,  2,  3},
    {"cudaLibraryGetKernel",    Driver,    UseLibrary,  3,  1},
    {"cuLibraryLoadData",       Driver,    LazyLoad,    8,  0,  1, -1,  4,  2,  3},
    {"cuLibraryLoadFromFile",   Driver,    LazyLoad,    8,  0,  1, -1,  4,  2,  3},
    {"cuLibraryGetKernel",      Driver,    UseLibrary,  3,  1},
    {"cuLibraryGetModule",      Driver,    UseLibrary,  2,  1},
    {"cuModuleLoad",            Driver,    Load,        2, -1,  1},
    {"cuModuleLoadData",        Driver,    Load,        2, -1,  1},
    {"cuModuleLoadFatBinary",   Driver,    Load,        2, -1,  1},
    {"cuModuleLoadDataEx",      Driver,    Load,        5, -1,  1, -1,  2,  3,  4},
    {"cuLinkCreate",            Driver,    Create,      4,  3, -1, -1,  0,  1,  2},
    {"cuLinkAddData",           Driver,    Add,         8,  0,  2,  1,  5,  6,  7},
    {"cuLinkAddFile",           Driver,    Add,         6,  0,  2,  1,  3,  4,  5},
    {"cuLinkComplete",          Driver,    Complete,    3,  0,  1},
    {"cuLinkDestroy",           Driver,    Destroy,     1,  0},
};
// clang-format on

/// Drops version numbers, and the endings that mark a pointer or a wrapper.
static StringRef withoutDecoration(StringRef Folded) {
  for (StringRef Ending : {"ptr", "fn", "func", "function", "proc", "sym",
                           "wrapper", "impl", "checked", "p", "f"})
    if (Folded.consume_back(Ending))
      break;
  StringRef Unnumbered = Folded.rtrim("0123456789");
  if (Unnumbered.size() != Folded.size())
    Unnumbered.consume_back("v");
  return Unnumbered;
}

const EntryPoint *entryPointNamed(StringRef Name) {
  constexpr size_t LongestPlausible = 64;
  if (Name.size() > LongestPlausible ||
      !(Name.contains_insensitive("load") ||
        Name.contains_insensitive("link") ||
        Name.contains_insensitive("library") ||
        Name.contains_insensitive("nvrtc")))
    return nullptr;
  std::string Folded = foldName(Name);
  StringRef Bare = withoutDecoration(Folded);
  for (const EntryPoint &Entry : EntryPoints)
    if (Bare.ends_with(foldName(Entry.Name)))
      return &Entry;
  // Tables often drop the "cu". With any other prefix the name is another
  // vendor's, as hipModuleLoadDataEx is.
  for (const EntryPoint &Entry : EntryPoints)
    if (Entry.Name.starts_with("cu") &&
        Bare == foldName(Entry.Name.drop_front(2)))
      return &Entry;
  return nullptr;
}

Query queryNamed(StringRef Name) {
  if (!Name.contains_insensitive("device") &&
      !Name.contains_insensitive("nvrtc"))
    return Query::None;
  std::string Folded = foldName(Name);
  return llvm::StringSwitch<Query>(withoutDecoration(Folded))
      .Case("devicegetattribute", Query::Attribute)
      .EndsWith("cudevicegetattribute", Query::Attribute)
      .EndsWith("cudadevicegetattribute", Query::Attribute)
      .EndsWith("cudevicecomputecapability", Query::Capability)
      .EndsWith("cudagetdeviceproperties", Query::Properties)
      .EndsWith("nvrtcversion", Query::NvrtcVersion)
      .EndsWith("nvrtcgetsupportedarchs", Query::SupportedArchs)
      .Default(Query::None);
}

bool namesMajorAttribute(StringRef Name) {
  return Name == "CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR" ||
         Name == "cudaDevAttrComputeCapabilityMajor";
}

bool isKeyType(QualType Type) {
  const auto *Enum = Type.isNull() ? nullptr : Type->getAs<EnumType>();
  if (!Enum)
    return false;
  StringRef Name = Enum->getDecl()->getName();
  return Name == "CUjit_option_enum" || Name == "cudaJitOption";
}

const EntryPoint *entryPointOfType(QualType Callee) {
  if (!Callee->isFunctionPointerType())
    return nullptr;
  const auto *Function = Callee->getPointeeType()->getAs<FunctionProtoType>();
  if (!Function)
    return nullptr;
  for (const EntryPoint &Entry : EntryPoints) {
    if (Entry.Values < 0 || Entry.Arity != Function->getNumParams())
      continue;
    QualType Keys = Function->getParamType(Entry.Keys);
    if (Keys->isPointerType() && isKeyType(Keys->getPointeeType()) &&
        Function->getParamType(Entry.Count)->isIntegerType())
      return &Entry;
  }
  return nullptr;
}

static bool mayBePointer(const Expr *Argument) {
  QualType Type = Argument->getType();
  return Type->isDependentType() || Type->isPointerType() ||
         Type->isArrayType() || Type->isNullPtrType() ||
         isa<IntegerLiteral, GNUNullExpr>(Argument->IgnoreParenImpCasts());
}

static bool fits(const EntryPoint &Entry, ArrayRef<const Expr *> Arguments) {
  for (int Position : {Entry.Image, Entry.Keys, Entry.Values})
    if (Position >= 0 && !mayBePointer(Arguments[Position]))
      return false;
  if (Entry.Count < 0)
    return true;
  QualType Count = Arguments[Entry.Count]->getType();
  return Count->isDependentType() || Count->isIntegralOrEnumerationType();
}

std::optional<unsigned> leadingArguments(const EntryPoint &Entry,
                                         ArrayRef<const Expr *> Arguments) {
  if (Arguments.size() < Entry.Arity)
    return std::nullopt;
  // Only the option arrays have a shape that tells where the arguments start.
  if (Entry.Count < 0 && Arguments.size() > Entry.Arity + 1)
    return std::nullopt;
  for (unsigned Leading = Arguments.size() - Entry.Arity + 1; Leading-- > 0;)
    if (fits(Entry, Arguments.drop_front(Leading)))
      return Leading;
  return std::nullopt;
}

bool isToolkitName(StringRef Name) {
  for (StringRef Prefix : {"cuda", "cu", "nvrtc", "nvJitLink"})
    if (Name.size() > Prefix.size() && Name.starts_with(Prefix) &&
        llvm::isUpper(Name[Prefix.size()]))
      return true;
  return false;
}

} // namespace cudalint::jit
