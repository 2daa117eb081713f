// Lints the file that clang-tidy is parsing. Its tree is of no use to us: it is
// one pass, in Clang's dialect. So the command's own passes run beside it.
#pragma once

#include "tool/report/Report.h"

#include "clang/Lex/Preprocessor.h"

namespace cudalint {

/// Runs \p Checks on the main file of \p Host, with its include folders and
/// macros. The report has one file.
llvm::Expected<Report> lintHostedFile(clang::Preprocessor &Host,
                                      const std::set<std::string> &Checks);

} // namespace cudalint
