#pragma once

#include <algorithm>
#include <memory>

#include "views/paint/wording.h"
#include "views/review/document.h"

namespace sonde {

// Keeps the document's current source prepared for showing, in the background. A `Shown` has its `source` and the
// `loaded` data, which is read only once while the watched settings change.
template <typename Shown>
class SourceFollower {
public:
    using Pointer = std::shared_ptr<const Shown>;
    using Prepare = Pointer (*)(Dossier& dossier, decltype(Shown::loaded) loaded, const Progress& progress);

    // `changed` is given what was shown before.
    SourceFollower(Document& document, SettingList watched, Prepare prepare,
                   std::function<void(const Pointer&)> changed)
        : document_(document), watched_(std::move(watched)), prepare_(prepare), changed_(std::move(changed)) {}

    // Null while there is nothing to show.
    [[nodiscard]] const Pointer& shown() const { return shown_; }

    // Call it whenever the document changes.
    void follow() {
        const Source* source = document_.source();
        if (source != nullptr && wanted_ && looks_alike(*wanted_, *source) && !loading_.stop_requested()) return;
        loading_.request_stop();
        wanted_ = source != nullptr ? std::optional(*source) : std::nullopt;
        if (shown_ && (source == nullptr || !has_same_data(shown_->source, *source)))
            changed_(std::exchange(shown_, nullptr));
        if (source != nullptr) document_.jobs().attempt([&] { start(document_.project().dossier(source->id)); });
    }

private:
    static bool has_same_data(const Source& one, const Source& other) {
        return one.id == other.id && one.files == other.files;
    }

    [[nodiscard]] bool looks_alike(const Source& one, const Source& other) const {
        const auto is_same = [&](const Setting* which) {
            return one.settings.text(*which) == other.settings.text(*which);
        };
        return has_same_data(one, other) && std::ranges::all_of(watched_, is_same);
    }

    void start(const Dossier& given) {
        const auto work = [this, given, prepare = prepare_,
                           loaded = shown_ ? shown_->loaded : nullptr](const Progress& progress) {
            Dossier dossier = given;
            const Pointer next = prepare(dossier, loaded, progress);
            Derived measured;
            std::ranges::set_difference(dossier.derived, given.derived, std::inserter(measured, measured.end()));
            return [this, next, measured] {
                loading_ = {};
                document_.remember(next->source.id, measured);
                changed_(std::exchange(shown_, next));
            };
        };
        loading_ = document_.jobs().start(Document::tr("Opening %1").arg(to_qt(given.source.name)), work);
    }

    Document& document_;
    SettingList watched_;
    Prepare prepare_;
    std::function<void(const Pointer&)> changed_;
    std::optional<Source> wanted_;
    std::stop_source loading_;
    Pointer shown_;
};

}  // namespace sonde
