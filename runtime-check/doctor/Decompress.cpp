#include "runtime-check/doctor/Decompress.h"

#include "runtime-check/cuda/SharedLibrary.h"
#include "support/Files.h"

namespace cudalint::runtime {

constexpr size_t MaxUnpackedBytes = 512 * MiB;

template <class Function>
static Function *findFunction(const char *Library, const char *Name) try {
  return reinterpret_cast<Function *>(
      SharedLibrary(Library, "").find(Name, /*IsRequired=*/false));
} catch (const Refusal &) {
  return nullptr;
}

std::optional<std::string> decompress(Compression Method,
                                      std::string_view Packed, size_t Size) {
  static auto *Lz4 = findFunction<int(const char *, char *, int, int)>(
      "liblz4.so.1", "LZ4_decompress_safe");
  static auto *Zstandard =
      findFunction<size_t(void *, size_t, const void *, size_t)>(
          "libzstd.so.1", "ZSTD_decompress");
  bool IsLz4 = Method == Compression::Lz4;
  if ((IsLz4 ? !Lz4 : !Zstandard) ||
      std::max(Size, Packed.size()) > MaxUnpackedBytes)
    return std::nullopt;
  std::string Bytes(Size, '\0');
  // Each returns an error as a size that is out of range.
  size_t Written =
      IsLz4 ? Lz4(Packed.data(), Bytes.data(), static_cast<int>(Packed.size()),
                  static_cast<int>(Size))
            : Zstandard(Bytes.data(), Size, Packed.data(), Packed.size());
  if (Written != Size)
    throw Refusal("it is damaged or cut short");
  return Bytes;
}

} // namespace cudalint::runtime
