#include "analysis/jit/EntryPoints.h"

#include "analysis/NameGuesses.h"
#include "analysis/jit/OptionTable.h"

#include "clang/AST/Expr.h"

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

ArrayRef<EntryPoint> entryPoints() { return EntryPoints; }

const EntryPoint *entryPointNamed(StringRef Name) {
  constexpr size_t LongestPlausible = 64;
  auto Has = [&](StringRef Word) { return Name.contains_insensitive(Word); };
  if (Name.size() > LongestPlausible ||
      !(Has("load") || Has("link") || Has("library") || Has("nvrtc")))
    return nullptr;
  std::string Bare = guess::wrappedName(Name);
  for (const EntryPoint &Entry : EntryPoints)
    if (Bare.ends_with(guess::foldName(Entry.Name)))
      return &Entry;
  // Tables often drop the "cu". With any other prefix the name is another
  // vendor's, as hipModuleLoadDataEx is.
  for (const EntryPoint &Entry : EntryPoints)
    if (Entry.Name.starts_with("cu") &&
        Bare == guess::foldName(Entry.Name.drop_front(2)))
      return &Entry;
  return nullptr;
}

const EntryPoint *entryPointOfType(QualType Callee) {
  const auto *Function =
      Callee->isFunctionPointerType()
          ? Callee->getPointeeType()->getAs<FunctionProtoType>()
          : nullptr;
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
  return Entry.Count < 0 ||
         Arguments[Entry.Count]->getType()->isDependentType() ||
         Arguments[Entry.Count]->getType()->isIntegralOrEnumerationType();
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

} // namespace cudalint::jit
