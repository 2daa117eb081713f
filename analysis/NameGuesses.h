// Every conclusion that rests on what a name suggests, where the code behind it
// cannot be seen. The exact names of documented interfaces are facts, and stay
// with their users. Each guess says what becomes of a name that misleads it.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>

namespace cudalint::guess {

/// The name in lower case without underscores, so that spellings compare equal.
std::string foldName(llvm::StringRef Name);

/// The folded name of the function that a wrapper or a pointer stands for:
/// "culinkcreate" for cuLinkCreate_v2_ptr. A function that only borrows such a
/// name and its arguments may get a finding.
std::string wrappedName(llvm::StringRef Name);

/// Whether a member function calls what its object wraps: call(), invoke().
/// Errs as wrappedName() does.
bool forwardsCall(llvm::StringRef Method);

/// Whether a function is the toolkit's, which prints no log. A project's own,
/// in the same style and with no "log" in its name, may cause a finding.
bool isToolkitFunction(llvm::StringRef Name, bool IsInLibrary);

/// Whether a function only reads its variadic arguments, as printf does. If it
/// does write to them, a finding may rest on what was there before.
bool printsArguments(llvm::StringRef Name);

/// Whether a class outside the standard library acts as std::vector does. One
/// that does not may cause a finding.
bool isVectorClass(llvm::StringRef Name);

/// Whether a word or an asm text in a library's branch may turn its target
/// down: `__trap`, `NOT_SUPPORTED`. A branch that does so in other words, and
/// calls nothing that has these, may hide a finding.
bool turnsDown(llvm::StringRef Text);

/// Whether a value or a function gives the GPU's compute capability, or tests
/// it: `sm_version`, `isAmpere`. Hides findings.
bool namesCapability(llvm::StringRef Name);

/// Whether a value is a part of some version: `major`. Where it is used as a
/// capability would be, it hides findings.
bool namesVersionPart(llvm::StringRef Name);

/// Whether a function may refuse what it is given: `checkArch`. Hides findings.
bool validates(llvm::StringRef Name);

/// Whether a name stands for machine code: `cubin`, `fatbin`. Hides findings.
bool namesBinaryImage(llvm::StringRef Name);

/// Whether a name stands for PTX. It only cancels a guess of machine code, so
/// a cubin that is so named may get the findings of an unknown image.
bool namesPtx(llvm::StringRef Name);

/// Whether a call tells PTX from machine code: `isCubin(image)`, or
/// `path.ends_with(".ptx")`, where \p Text is the literal. Both hide findings.
bool isImagePredicate(llvm::StringRef Name);
bool comparesWithImageKind(llvm::StringRef Name, bool IsComparison,
                           llvm::StringRef Text);

/// Whether a function looks for one of its arguments in a text, so that PTX in
/// it is only a pattern: `find`, `replaceAll`. Hides findings.
bool searchesText(llvm::StringRef Name);

/// Whether a macro, or a condition, is about CUDA's version. Hides findings.
bool namesCudaVersion(llvm::StringRef Text);

/// Whether a macro that no header has defined is a version of one of CUDA's
/// libraries, which comes with the toolkit. Hides findings.
bool namesLibraryVersion(llvm::StringRef Macro);

/// Whether a library's macro only says that its header was read. If it says
/// more, code that it guards may get a finding.
bool isIncludeGuard(llvm::StringRef Macro);

/// Whether a global name can only be the toolkit's: `cuCtxCreate`, but not
/// `texture`. Any other counts only where all declarations are seen, and is no
/// reason to parse a C++ file.
bool hasToolkitPrefix(llvm::StringRef Name);

/// Whether the name of a member of the runtime's \p Class shows by itself that
/// a C++ file is worth a parse: `clockRate`, but not `id`. Any other counts
/// only where the file names the class too.
bool isTellingField(llvm::StringRef Class, llvm::StringRef Member);

/// Whether an undeclared name may be a macro that the build supplies:
/// `BLOCK_SIZE`. Where flags are unknown, it makes a finding a lost line.
bool mayBeBuildMacro(llvm::StringRef Name);

/// Whether a function tells the version of the driver, the runtime or NVRTC.
/// Hides findings.
bool asksForCudaVersion(llvm::StringRef Name);

/// Whether code uses the atomics or the votes that sm_11 and sm_12 brought, so
/// that a test for 110 or 120 around it is meant. Hides findings.
bool usesAtomicsOrVotes(llvm::StringRef Code);

/// Whether a macro switches a project's CUDA code on: USE_CUDA, TI_WITH_CUDA
/// and CUDA_ENABLED, but not NO_USE_CUDA or USE_CUDA_GRAPH. If it does not,
/// code may be checked in a configuration that is never built. Code that it
/// switches off is checked too.
bool isCudaSwitch(llvm::StringRef Macro);

/// Whether a macro expands to `__host__ __device__`. If it does not, a C++ file
/// is parsed as CUDA.
bool isHostDeviceMacro(llvm::StringRef Macro);

/// Before a function, a library's macro for `__device__` or `__global__`:
/// _CCCL_DEVICE. It only makes a file worth a parse.
bool isDeviceSpecifier(llvm::StringRef Macro);

} // namespace cudalint::guess
