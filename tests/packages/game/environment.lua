it("boots the ROM that the build names", function()
  boot(os.getenv("ROM")):run_until("main_loop")
end)
