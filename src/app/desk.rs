//! All that the open window holds, and the order of a frame.

use super::costs::{Cost, Costs, ms};
use super::display::Display;
use super::files::Files;
use super::input::Pointer;
use super::loader::Loader;
use super::scene::Scene;
use super::simulation::Request;
use super::ui::{Action, Interface, Sight};
use super::watch::Watch;
use super::{Happening, Observer, Options, Order};
use crate::render::{Renderer, Settings};
use crate::run::Run;
use crate::sound::Speaker;
use anyhow::Result;
use std::time::{Duration, Instant};

/// Window managers are slow to redraw a title.
const TITLE_PERIOD: Duration = Duration::from_millis(200);

pub struct Desk {
    pub display: Display,
    pub interface: Interface,
    pub pointer: Pointer,
    /// None until the first has loaded.
    pub scene: Option<Scene>,
    pub costs: Costs,
    pub wants_to_close: bool,
    settings: Settings,
    loader: Loader,
    /// The scene's input and, last, the one that was last asked for, whether or not it loaded.
    watches: Vec<Watch>,
    files: Files,
    speaker: Speaker,
    wants_screenshot: bool,
    titled: Instant,
}

impl Desk {
    pub fn new(display: Display, options: &Options, loader: Loader, costs: Costs) -> Self {
        let quality = options.quality.unwrap_or_else(|| display.gpu.fitting_quality());
        let tolerance_px = options.tolerance_px.unwrap_or(quality.tolerance_px());
        Self {
            interface: Interface::new(&display),
            display,
            pointer: Pointer::default(),
            scene: None,
            costs,
            wants_to_close: false,
            settings: Settings { tolerance_px, ..Settings::of(quality) },
            watches: vec![Watch::of(&options.input)],
            loader,
            files: Files::default(),
            speaker: if options.mute { Speaker::default() } else { Speaker::open() },
            wants_screenshot: false,
            titled: Instant::now(),
        }
    }

    /// Takes in what other threads have done. It goes on while the window cannot be seen.
    pub fn catch_up(&mut self, observer: Observer) -> Result<()> {
        if let Some(saved) = self.watches.iter_mut().position(Watch::was_saved) {
            let order = Order::of(&self.watches[saved].input);
            self.loader.open(Order { is_first: self.scene.is_none(), ..order });
        }
        match self.loader.take(&self.display, &self.settings) {
            Ok(None) => {}
            Ok(Some((run, renderer))) => self.change_scene(run, renderer, observer)?,
            Err(error) if self.scene.is_none() => return Err(error),
            Err(error) => self.interface.notices.fault(error.to_string()),
        }
        let Some(scene) = &mut self.scene else { return Ok(()) };
        scene.player.catch_up(&mut |state| observer(Happening::Ticked(state)))?;
        if !self.interface.is_dragging() {
            scene.keep_look(&self.display, &self.settings)?;
        }
        let notices = scene.player.playback.simulation.notices.try_iter();
        notices.chain(self.files.news()).for_each(|news| self.interface.notices.tell(news));
        Ok(())
    }

    fn change_scene(&mut self, mut run: Run, renderer: Renderer, observer: Observer) -> Result<()> {
        let input = self.loader.order.input.clone();
        let mut old = self.scene.take();
        if let Some(old) = &mut old {
            old.player.playback.simulation.finish()?;
        }
        let reloaded = old.take_if(|old| old.input == input);
        if let Some(old) = old {
            observer(Happening::Left(old.player.state()))?;
        }
        observer(Happening::Opened(&self.loader.order, &mut run))?;
        self.watches.retain(|watch| watch.input == input);
        self.watches.iter_mut().for_each(|watch| watch.add(run.files()));
        let mut scene = Scene::start(input, run, renderer);
        self.interface.notices.dismiss();
        if let Some(old) = reloaded {
            scene.player.carry_on_from(&old.player);
            self.interface.notices.tell(Ok(format!("Reloaded {}", scene.name())));
        }
        self.scene = Some(scene);
        Ok(())
    }

    pub fn draw(&mut self) -> Result<()> {
        let Some(size) = self.display.size() else {
            self.costs.interrupt();
            return Ok(());
        };
        let started = Instant::now();
        let fraction = self.scene.as_ref().map_or(1.0, |scene| scene.player.playback.fraction());
        let remaking = self.scene.as_ref().filter(|scene| scene.is_changing_look());
        let sight = Sight {
            size,
            fraction,
            cursor: self.pointer.aimed(),
            progress: self.loader.progress().or(remaking.map(|_| ("Changing the look", None))),
            input: &self.loader.order.input,
            settings: &self.settings,
            costs: &self.costs,
        };
        let (overlay, actions) = self.interface.run(&mut self.display, self.scene.as_mut(), &sight);
        let (interface_ms, tolerance_px) = (ms(started.elapsed()), self.settings.tolerance_px);

        let world = self.scene.as_mut().map(|scene| scene.world(tolerance_px, fraction, size));
        world.iter().for_each(|(_, frame)| self.speaker.hear(frame.state, frame.listener()));
        let view = world.as_ref().map(|(_, frame)| frame.view);
        let shown = self.display.show(size, world, &overlay)?;
        if std::mem::take(&mut self.wants_screenshot) {
            self.files.write_picture(self.display.capture()?);
        }
        if let Some(scene) = self.scene.as_mut().filter(|_| shown.is_seen) {
            scene.shown = view;
            let waiting_ms = ms(shown.waited);
            self.costs.add(Cost {
                picture_ms: ms(started.elapsed()) - interface_ms - waiting_ms,
                terrain_ms: ms(shown.terrain.time),
                interface_ms,
                waiting_ms,
                tick_ms: ms(scene.player.playback.latest.cost),
                triangles: shown.terrain.triangles,
                particles: scene.renderer.particles(),
                ..Cost::default()
            });
            if self.titled.elapsed() > TITLE_PERIOD {
                self.titled = Instant::now();
                let fault = self.interface.notices.has_fault().then_some(" | a fault is shown");
                self.display.window.set_title(&(scene.title() + fault.unwrap_or_default()));
            }
            // Until there is a world, the timer's few frames leave the processor to the loading.
            self.display.window.request_redraw();
        }
        actions.into_iter().for_each(|action| self.act(action));
        Ok(())
    }

    pub fn act(&mut self, action: Action) {
        match action {
            Action::Open(input) => {
                self.interface.close_menu();
                self.interface.notices.dismiss();
                self.loader.open(Order::of(&input));
                let open = self.scene.as_ref().map(|scene| &scene.input);
                self.watches.retain(|watch| Some(&watch.input) == open && watch.input != input);
                self.watches.push(Watch::of(&input));
            }
            Action::Quality(quality) => self.settings = Settings::of(quality),
            Action::Tolerance(tolerance_px) => self.settings.tolerance_px = tolerance_px,
            Action::Screenshot => self.wants_screenshot = true,
            Action::Save => {
                if let Some(scene) = &self.scene {
                    let request = Request::Save(self.files.free_name("mcap"));
                    scene.player.playback.simulation.request(request);
                }
            }
            Action::Fullscreen => self.display.toggle_fullscreen(),
            Action::Quit => self.wants_to_close = true,
        }
    }
}
