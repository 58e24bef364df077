#pragma once

#include <stdexcept>

#include "core/base/text.h"

namespace sonde {

// A failure that the user can act on. It names the file, the cause and what to do.
class Error : public std::runtime_error {
public:
    explicit Error(const Text& text) : std::runtime_error(text.str()), text_(text) {}
    template <typename... Arguments>
    explicit Error(const char* pattern, const Arguments&... arguments) : Error(Text(pattern, arguments...)) {}

    [[nodiscard]] const Text& text() const { return text_; }

private:
    Text text_;
};

// The request itself is wrong: an unknown setting, workspace or output format.
class UsageError : public Error {
public:
    using Error::Error;
};

// The user stopped the job. Not a std::exception, so that code reporting failures lets it pass.
struct Cancelled {};

}  // namespace sonde
