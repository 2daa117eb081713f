// Where the active Python keeps its packages, found without running it: an
// interpreter would execute the environment's .pth files.
#pragma once

#include <filesystem>
#include <vector>

namespace cudalint {

/// The active virtual or conda environment, then that of `python3` on PATH.
std::vector<std::filesystem::path> pythonPrefixes();

/// The folders from which that Python imports, the likeliest first.
std::vector<std::filesystem::path> sitePackages();

/// The entries of \p Folder whose names begin with \p Prefix, newest name
/// first.
std::vector<std::filesystem::path>
entriesNamed(const std::filesystem::path &Folder, std::string_view Prefix);

} // namespace cudalint
