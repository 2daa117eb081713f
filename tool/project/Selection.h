// Lists of architectures and checks, as users write them.
#pragma once

#include "toolkit/Toolkit.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace cudalint {

/// Reads "75,80", "8.0;9.0+PTX", "all" and the like.
llvm::Expected<ArchSet> parseArchList(llvm::StringRef List, const Toolkit &Kit);

/// The environment variables that hold a build's own list.
inline constexpr std::array ArchListVariables{"TORCH_CUDA_ARCH_LIST",
                                              "CUDAARCHS"};

/// The architectures in a build's own list, in which words such as "native" and
/// "Ampere" may stand too.
ArchSet archsMentionedIn(llvm::StringRef List);

/// Applies a list such as "cuda-*,-cuda-jit-*" to \p Name, as clang-tidy does:
/// the last glob that matches decides. Empty if none does.
std::optional<bool> matchGlobs(llvm::StringRef List, llvm::StringRef Name);

/// As matchGlobs, but a pedantic check is selected by a pedantic glob alone.
std::optional<bool> selectsCheck(llvm::StringRef List, llvm::StringRef Name);

/// The checks that \p List selects from \p Known. A list that begins with an
/// exclusion starts from \p Current, and any other from none.
llvm::Expected<std::set<std::string>>
selectChecks(llvm::StringRef List, const std::set<std::string> &Known,
             std::set<std::string> Current);

/// The one of \p Candidates, which may not be empty, that is most like \p
/// Written.
std::string nearest(llvm::StringRef Written,
                    llvm::ArrayRef<std::string> Candidates);

/// "; did you mean 'NAME'?" for the candidate nearest to \p Written, or "".
std::string suggest(llvm::StringRef Written,
                    llvm::ArrayRef<std::string> Candidates);

} // namespace cudalint
