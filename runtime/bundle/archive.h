#pragma once

#include "runtime/bundle/bundle.h"

namespace playbench::bundle {

/// The files of a ZIP archive. Refuses one that would unpack past the limits before unpacking it.
Result<Entries> unzip(const std::filesystem::path& file, const std::string& what = "a bundle");

/// The same entries give the same bytes, at any time and in any time zone. The entry named
/// `label` comes first and is not compressed, so that it tells the kind of file, as in
/// OpenDocument.
Result<std::string> zip(const Entries& entries, const std::string& label = {});

} // namespace playbench::bundle
