#pragma once

#include <functional>
#include <vector>

#include "core/base/error.h"

namespace sonde {

// Collects what goes wrong in a batch, so that one bad file does not stop the rest.
class Failures {
public:
    void attempt(const std::function<void()>& step) {
        try {
            step();
        } catch (const UsageError&) {
            throw;
        } catch (const Error& error) {
            texts_.push_back(error.text());
        }
    }

    [[nodiscard]] const std::vector<Text>& texts() const { return texts_; }

    void throw_first() const {
        if (!texts_.empty()) throw Error(texts_.front());
    }

private:
    std::vector<Text> texts_;
};

}  // namespace sonde
