#include "views/review/jobs.h"

#include <atomic>

#include "core/base/error.h"
#include "views/paint/wording.h"

namespace sonde {

Jobs::~Jobs() { cancel_all(); }

void Jobs::cancel_all() {
    for (std::jthread& thread : running_) thread.request_stop();
}

bool Jobs::attempt(const std::function<void()>& step) {
    try {
        step();
        return true;
    } catch (const Error& error) {
        emit failed(translated(error.text()));
    } catch (const std::bad_alloc&) {
        emit failed(tr("There is not enough memory for this. The project is unchanged."));
    } catch (const std::exception& error) {
        emit failed(to_qt(error.what()));
    }
    return false;
}

std::stop_source Jobs::start(const QString& title, Work work) {
    const auto place = running_.emplace(running_.end());
    const auto post = [this](std::function<void()> step) {
        QMetaObject::invokeMethod(this, std::move(step), Qt::QueuedConnection);
    };
    *place = std::jthread([=, this, work = std::move(work)](const std::stop_token& stop) {
        std::atomic<int> shown_percent = -1;
        const auto advance = [&](double fraction, const Text& stage) {
            if (const int percent = static_cast<int>(100.0 * fraction); shown_percent.exchange(percent) == percent)
                return;
            post([=, this] { emit advanced(stage.str().empty() ? title : translated(stage), fraction); });
        };
        const auto note = [&](const Text& text) { post([=, this] { emit noted(translated(text)); }); };
        Finish finish;
        try {
            finish = work(Progress({advance, note}, stop));
        } catch (...) {
            finish = [error = std::current_exception()] { std::rethrow_exception(error); };
        }
        post([=, this] {
            const bool is_wanted = !stop.stop_requested();
            running_.erase(place);
            if (is_wanted && finish) attempt(finish);
            emit ended();
        });
    });
    emit advanced(title, 0.0);
    return place->get_stop_source();
}

}  // namespace sonde
