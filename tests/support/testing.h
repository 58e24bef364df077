#pragma once

#include <QTemporaryDir>
#include <QTest>

#include "core/base/error.h"
#include "tests/support/samples.h"

#define VERIFY_NEAR(actual, expected, tolerance)                                 \
    do {                                                                         \
        const double got = (actual);                                             \
        const double wanted = (expected);                                        \
        QVERIFY2(std::abs(got - wanted) <= (tolerance),                          \
                 std::format("{} is {}, not {}", #actual, got, wanted).c_str()); \
    } while (false)

// The step must throw an Error whose message holds the words.
#define VERIFY_ERROR(words, ...)                                                                       \
    do {                                                                                               \
        const std::string message = sonde::testing::error_of([&] { static_cast<void>(__VA_ARGS__); }); \
        QVERIFY2(message.contains(words), ("the error was: " + message).c_str());                      \
    } while (false)

#define SKIP_WITHOUT_SHARED_DATA()                               \
    if (!std::filesystem::exists(sonde::testing::shared_data())) \
    QSKIP(                                                       \
        "The real files in ../shared/data are not "              \
        "here.")

namespace sonde::testing {

inline std::string error_of(const std::function<void()>& step) {
    try {
        step();
    } catch (const Error& error) {
        return error.what();
    }
    return "none";
}

// A folder that goes when the test ends.
class Scratch {
public:
    [[nodiscard]] Path operator/(const Path& name) const {
        return std::filesystem::canonical(folder_.path().toStdString()) / name;
    }

    [[nodiscard]] Path write(const Path& name, std::string_view content) const {
        write_file(*this / name, content);
        return *this / name;
    }

private:
    QTemporaryDir folder_;
};

}  // namespace sonde::testing
