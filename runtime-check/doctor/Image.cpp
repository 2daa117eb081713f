#include "runtime-check/doctor/Image.h"

#include "runtime-check/doctor/Decompress.h"
#include "support/Files.h"
#include "toolkit/PtxHeader.h"

#include <algorithm>
#include <elf.h>

namespace cudalint::runtime {
namespace {

using std::string_view;

constexpr string_view FatbinMagic = "\x50\xED\x55\xBA";

string_view slice(string_view Bytes, uint64_t At, uint64_t Size) {
  if (At > Bytes.size() || Size > Bytes.size() - At)
    throw Refusal("it is damaged or cut short");
  return Bytes.substr(At, Size);
}

template <class T> T readAt(string_view Bytes, uint64_t At) {
  T Value;
  string_view Source = slice(Bytes, At, sizeof Value);
  std::memcpy(&Value, Source.data(), Source.size());
  return Value;
}

/// The section's bytes; empty if there is none.
string_view sectionOf(string_view Elf, const std::string &Name) {
  auto Header = readAt<Elf64_Ehdr>(Elf, 0);
  string_view Table =
      slice(Elf, Header.e_shoff, Header.e_shnum * sizeof(Elf64_Shdr));
  auto Section = [&](size_t I) {
    return readAt<Elf64_Shdr>(Table, I * sizeof(Elf64_Shdr));
  };
  for (size_t I = 0; I < Header.e_shnum; ++I) {
    Elf64_Shdr Names = Section(Header.e_shstrndx), Next = Section(I);
    string_view Text = slice(Elf, Names.sh_offset, Names.sh_size);
    if (Next.sh_name < Text.size() &&
        Text.substr(Next.sh_name).starts_with(Name + '\0'))
      return slice(Elf, Next.sh_offset, Next.sh_size);
  }
  return {};
}

/// CUDA 13 marks an `a` target among the four-byte records of .nv.compat. A
/// record of format 4 is followed by as many bytes as its value says.
bool isMarkedSpecific(string_view Records) {
  struct Record {
    uint8_t Format, Attribute;
    uint16_t Value;
  };
  for (size_t At = 0; At < Records.size(); At += sizeof(Record)) {
    auto Next = readAt<Record>(Records, At);
    if (Next.Attribute == 9)
      return Next.Value == 1;
    At += Next.Format == 4 ? Next.Value : 0;
  }
  return false;
}

ImagePart readCubin(string_view Elf) {
  constexpr uint16_t CudaMachine = 190;
  constexpr size_t ToolkitInNote = 28;
  auto Header = readAt<Elf64_Ehdr>(Elf, 0);
  if (Header.e_machine != CudaMachine)
    throw Refusal("it holds host code; 'cuobjdump --extract-elf all "
                  "--extract-ptx all' takes the GPU's code out of it");
  if (Header.e_ident[EI_CLASS] != ELFCLASS64)
    throw Refusal("it is a 32-bit cubin, which no current driver loads");
  bool IsSpecific = isMarkedSpecific(sectionOf(Elf, ".nv.compat"));
  uint32_t Number = 0, Toolkit = 0;
  if (Header.e_ident[EI_ABIVERSION] < 8) {
    Number = Header.e_flags & 0xFF;
    IsSpecific = Header.e_flags & 0x800;
    Toolkit = Header.e_version;
  } else {
    Number = Header.e_flags >> 8 & 0xFF;
    IsSpecific |= (Header.e_flags & 8) != 0;
    if (string_view Note = sectionOf(Elf, ".note.nv.cuinfo"); !Note.empty())
      Toolkit = readAt<uint32_t>(Note, ToolkitInNote);
  }
  return {.Target = {static_cast<int>(Number), IsSpecific
                                                   ? Arch::Variant::Specific
                                                   : Arch::Variant::Plain},
          .Toolkit = {static_cast<int>(Toolkit / 10),
                      static_cast<int>(Toolkit % 10)}};
}

struct FatbinHeader {
  uint32_t Magic;
  uint16_t Version, Size;
  uint64_t EntriesSize;
};

struct FatbinEntry {
  enum : uint16_t { Ptx = 1, Cubin = 2 };
  enum : uint64_t {
    Lz4 = 1 << 13,
    Zstandard = 1 << 15,
    Specific = 1 << 20,
    Family = 1 << 21
  };

  uint16_t Kind, Version;
  uint32_t Size;
  uint64_t PayloadSize;
  uint32_t CompressedSize, OptionsOffset;
  uint16_t Minor, Major;
  uint16_t Target, Reserved;
  uint32_t NameOffset, NameSize;
  uint64_t Flags;
};

/// Only the cubin itself says which release made it.
ImagePart readCubinEntry(string_view Header, string_view Payload, Arch Target) {
  constexpr size_t UnpackedSizeInHeader = 56;
  auto Entry = readAt<FatbinEntry>(Header, 0);
  std::string Unpacked;
  if (Entry.Flags & (FatbinEntry::Lz4 | FatbinEntry::Zstandard)) {
    Unpacked =
        decompress(Entry.Flags & FatbinEntry::Lz4 ? Compression::Lz4
                                                  : Compression::Zstandard,
                   slice(Payload, 0, Entry.CompressedSize),
                   readAt<uint64_t>(Header, UnpackedSizeInHeader))
            .value_or("");
    if (!Unpacked.starts_with(ELFMAG))
      return {.Target = Target, .IsUnread = true};
    Payload = Unpacked;
  }
  if (!Payload.starts_with(ELFMAG))
    throw Refusal("it is damaged: a cubin in it is no ELF file");
  return {.Target = Target, .Toolkit = readCubin(Payload).Toolkit};
}

std::vector<ImagePart> readFatbin(string_view Bytes) {
  auto Header = readAt<FatbinHeader>(Bytes, 0);
  std::vector<ImagePart> Parts;
  for (Bytes = slice(Bytes, Header.Size, Header.EntriesSize); !Bytes.empty();) {
    string_view Head = slice(Bytes, 0, readAt<FatbinEntry>(Bytes, 0).Size);
    auto Entry = readAt<FatbinEntry>(Head, 0);
    string_view Payload = slice(Bytes, Entry.Size, Entry.PayloadSize);
    Bytes.remove_prefix(Entry.Size + Payload.size());
    Arch Target{Entry.Target};
    if (Entry.Flags & FatbinEntry::Specific)
      Target.Kind = Arch::Variant::Specific;
    else if (Entry.Flags & FatbinEntry::Family)
      Target.Kind = Arch::Variant::Family;
    if (Entry.Kind == FatbinEntry::Ptx)
      Parts.push_back({true, Target, {Entry.Major, Entry.Minor}});
    else if (Entry.Kind == FatbinEntry::Cubin)
      Parts.push_back(readCubinEntry(Head, Payload, Target));
  }
  return Parts;
}

void readPtx(Image &File) {
  std::string &Text = File.Bytes;
  if (isUtf16(Text))
    throw Refusal("it is UTF-16; save it as ASCII");
  File.HadByteOrderMark = Text.starts_with(ByteOrderMark);
  Text.erase(0, File.HadByteOrderMark ? ByteOrderMark.size() : 0);
  Text.resize(std::min(Text.size(), Text.find('\0')));
  PtxHeader Header = parsePtxHeader(Text);
  if (!Header.Isa || !Header.Target)
    throw Refusal("it is not a cubin or a fatbin, nor PTX, which begins with "
                  ".version and .target");
  File.Parts = {{true, *Header.Target, *Header.Isa}};
}

} // namespace

std::string ImagePart::describe() const {
  return (IsPtx ? "PTX " + Isa.str() : "a cubin") + " for " + Target.name();
}

Image readImage(const std::string &Name, std::string Bytes) try {
  Image File{.Name = Name, .Bytes = std::move(Bytes)};
  if (File.Bytes.starts_with(ELFMAG)) {
    File.Is = Image::Cubin;
    File.Parts = {readCubin(File.Bytes)};
  } else if (File.Bytes.starts_with(FatbinMagic)) {
    File.Is = Image::Fatbin;
    File.Parts = readFatbin(File.Bytes);
  } else {
    readPtx(File);
  }
  return File;
} catch (const Refusal &Cause) {
  throw Refusal("cannot read '" + Name + "': " + Cause.what());
}

} // namespace cudalint::runtime
