// The functions of the driver, NVRTC and nvJitLink that take part in a JIT
// compilation. Projects that load these libraries at run time declare them
// again under names of their own, so they are known by name and by shape, never
// by declaration.
#pragma once

#include "clang/AST/Type.h"
#include "llvm/ADT/ArrayRef.h"

namespace cudalint::jit {

enum class Library { Driver, Nvrtc, NvJitLink };

enum class Role {
  Load,        ///< Loads an image, and compiles it if it is PTX.
  LazyLoad,    ///< A load whose failure a later UseLibrary may report.
  UseLibrary,  ///< Takes a module or kernel out of a library.
  Create,      ///< Starts a link or an NVRTC program.
  Add,         ///< Adds an input to a link.
  Complete,    ///< Finishes a link.
  Compile,     ///< Compiles an NVRTC program.
  GetErrorLog, ///< Copies out the error log.
  GetPtx,      ///< Copies out PTX.
  GetCubin,    ///< Copies out machine code.
  Destroy,
};

struct EntryPoint {
  llvm::StringLiteral Name;
  Library From;
  Role Does;
  unsigned Arity;
  /// The positions of arguments, or -1.
  int Handle = -1;
  int Image = -1;
  int InputType = -1;
  int Count = -1;
  int Keys = -1;
  int Values = -1;

  bool createsHandle() const {
    return Does == Role::Create || Does == Role::LazyLoad;
  }
  /// Whether its calls are recorded as JitCalls.
  bool isRecorded() const {
    return createsHandle() || Does == Role::Load || Does == Role::Add ||
           Does == Role::Complete || Does == Role::Compile;
  }
};

/// For Check::Words: a file that calls an entry point holds one of these. A
/// bare "nvrtc" would match every list of cuFFT's errors.
inline std::vector<std::string_view> entryPointWords() {
  return {"moduleload",     "libraryload", "linkcreate",   "linkadd",
          "linkcomplete",   "nvrtc.h",     "nvrtcprogram", "nvrtccreate",
          "compileprogram", "nvjitlink.h", "linkhandle",   "cujit",
          "cudajit"};
}

llvm::ArrayRef<EntryPoint> entryPoints();

/// The entry point that a function, pointer, member or symbol is named after:
/// cuLinkCreate_v2, p_cuLinkCreate and link_create all name cuLinkCreate.
const EntryPoint *entryPointNamed(llvm::StringRef Name);

/// The entry point that a function pointer of this type can only point to.
const EntryPoint *entryPointOfType(clang::QualType Callee);

/// How many arguments a wrapper takes before those of \p Entry. Empty if the
/// arguments do not fit.
std::optional<unsigned>
leadingArguments(const EntryPoint &Entry,
                 llvm::ArrayRef<const clang::Expr *> Arguments);

} // namespace cudalint::jit
