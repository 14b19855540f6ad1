"""Runs "Check this phone". The core tries what it can, and a page is asked to try its own side."""

import platform as system
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from companion.club.members import CameraChoice
from companion.game.reasons import Refusal
from companion.i18n import language
from companion.i18n.language import _
from companion.runtime.audience import Audience
from companion.runtime.keeping.clubhouse import Clubhouse
from companion.runtime.loop import reason_for
from companion.runtime.platforms.protocol import Platform
from companion.runtime.world import World
from companion.table import effects as fx
from companion.table.actors import Actor
from companion.views.device_screens.checkup import Findings, report
from companion.views.findings import (
    CheckupCommand,
    Finding,
    Grade,
    ReportCameraSize,
    ReportFinding,
    ShareReport,
    StartCheckup,
    Trial,
    of_a_camera,
)

_OF_THE_HOST = (Trial.STORAGE, Trial.KEEPING)  # a guest's phone stores nothing


class Checkups:
    def __init__(self, world: World, clubhouse: Clubhouse, audience: Audience) -> None:
        self._world, self._clubhouse, self._audience = world, clubhouse, audience

    def handle(self, actor: Actor, command: CheckupCommand) -> None:
        findings = self._world.facts.checkups.get(actor.id)
        match command:
            case StartCheckup():
                self._start(actor)
            case ReportFinding():
                self._note(actor.id, {command.trial: Finding(command.grade, command.detail)})
            case ReportCameraSize():
                self._note(actor.id, {Trial.CAMERA: of_a_camera(command.width, command.height)})
            case ShareReport() if findings:
                self._world.outbox.send(fx.ShareText(actor.id, report(findings)))
            case _:
                raise Refusal("changed-meanwhile")

    def _start(self, actor: Actor) -> None:
        world = self._world
        platform = world.platform if actor.is_host else None
        trials = [trial for trial in Trial if actor.is_host or trial not in _OF_THE_HOST]
        if not world.facts.may_be_cleared and Trial.KEEPING in trials:
            trials.remove(Trial.KEEPING)
        self._put(actor.id, dict.fromkeys(trials))
        world.outbox.send(fx.Ring(actor.id))
        world.outbox.send(fx.Speak(actor.id, _("This is the voice of the referee."), language.current()))
        if actor.is_host:
            self._try_storage(actor.id)
        self._as_a_job(actor.id, (Trial.PHOTO, Trial.SPEED), lambda: world.vision.load().try_a_known_photo())
        if platform:
            self._try_the_platform(actor.id, platform, self._clubhouse.state.member(actor.id).camera)
        else:
            world.outbox.send(fx.Probe(actor.id))

    def _try_storage(self, actor: str) -> None:
        """At once, and not as a job: in a browser, those wait for vision."""
        try:
            self._clubhouse.store.back_up()
            self._note(actor, {Trial.STORAGE: Finding(Grade.GOOD)})
        except Refusal as refusal:
            self._note(actor, {Trial.STORAGE: Finding(Grade.FAILED, refusal.reason.code)})

    def _try_the_platform(self, actor: str, platform: Platform, camera: CameraChoice) -> None:
        """A system does not say whether its camera focuses, its screen stays on or its sharing works."""
        untold = dict.fromkeys((Trial.FOCUS, Trial.SCREEN, Trial.SHARING), Finding(Grade.UNKNOWN))
        self._note(actor, {Trial.SYSTEM: Finding(Grade.GOOD, f"{system.system()} {system.release()}"), **untold})
        self._as_a_job(actor, (Trial.CAMERA,), lambda: self._world.vision.load().try_the_camera(platform, camera))

    def _as_a_job(self, actor: str, trials: tuple[Trial, ...], job: Callable[[], Findings]) -> None:
        def failed(error: Exception) -> None:
            self._note(actor, dict.fromkeys(trials, Finding(Grade.FAILED, reason_for(error).code)))

        self._world.turns.work(job, partial(self._note, actor), failed)

    def _note(self, actor: str, found: Findings) -> None:
        """What is not among this device's trials is passed over."""
        if findings := self._world.facts.checkups.get(actor):
            self._put(actor, {trial: found.get(trial, finding) for trial, finding in findings.items()})

    def _put(self, actor: str, findings: Findings) -> None:
        facts = self._world.facts
        self._world.facts = replace(facts, checkups={**facts.checkups, actor: findings})
        self._audience.changed(actor)
